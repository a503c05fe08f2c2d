"""What a trained model says of how it was made."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from workbench import __version__
from workbench.errors import CopiaError
from workbench.saving import saved_whole
from workbench.training.lesson import Settings

CARD = "copia-training.json"
_KEYS = {"source_language": "from", "target_language": "to"}


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    role: str  # "data", "originals" and so on
    sentences: int
    sha256: str  # of the text that was read


@dataclass(frozen=True, slots=True)
class Card:
    recipe: str
    trainer: str
    source_language: str
    target_language: str  # the same for a post-editor
    base: str = ""  # the name of the model that was fine-tuned
    tag: str = ""  # goes before every source at translation time
    prompt: str = ""  # a T5's task prefix, which goes before the tag
    data: tuple[Source, ...] = ()
    helped_by: dict[str, str] = field(default_factory=dict)  # the models that made synthetic text, by role
    counts: dict[str, int] = field(default_factory=dict)  # pairs: "train", "valid", and dropped by reason
    seed: int = 0
    max_updates: int | None = None
    settings: Settings = field(default_factory=Settings)
    updates: int = 0
    best_bleu: float | None = None
    base_bleu: float | None = None
    version: str = __version__

    @property
    def post_edits(self) -> bool:
        return self.source_language == self.target_language

    def save(self, folder: Path) -> None:
        fields = {_KEYS.get(name, name): value for name, value in asdict(self).items()}
        with saved_whole(folder / CARD, replace=True) as partial:
            partial.write_text(json.dumps(fields, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def read_card(folder: Path) -> Card | None:
    """None for a model that Copia did not train, or has not finished training."""
    path = folder / CARD
    if not path.is_file():
        return None
    try:
        fields = json.loads(path.read_bytes())
        fields |= {name: fields.pop(key) for name, key in _KEYS.items()}
        settings = fields.get("settings", {})
        fields["settings"] = Settings(**settings | {"arguments": tuple(settings.get("arguments", ()))})
        fields["data"] = tuple(Source(**each) for each in fields.get("data", ()))
        return Card(**fields)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise CopiaError(f"{path} is damaged; restore it, or train the model again.") from error
