"""Where a language's models are, and what each says of how it was made."""

import hashlib
import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from workbench.book.languages import language_name
from workbench.errors import CopiaError
from workbench.paths import data_folder

_CARD = "card.json"
WEIGHTS = "model.safetensors"


class Kind(StrEnum):
    WORDS = "words"
    TAGS = "tags"


@dataclass(frozen=True, slots=True)
class Recipe:
    layers: int = 2
    width: int = 128
    epochs: int = 5  # the most
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    words: int
    sha256: str  # of the sentences that were read, one a line


@dataclass(frozen=True, slots=True)
class Card:
    language: str
    kind: Kind
    recipe: Recipe
    sources: tuple[Source, ...]
    tagger: str  # its name and version; empty for a model of words
    sentences: int  # learnt from
    held_out: int  # sentences
    perplexities: tuple[float, ...]  # on those, after each epoch; the lowest one's weights are kept

    def save(self, folder: Path) -> None:
        (folder / _CARD).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")


@dataclass(frozen=True, slots=True)
class Trained:
    folder: Path
    card: Card
    digest: str  # of its weights


def default_folder() -> Path:
    return data_folder() / "language-models"


def find(language: str, kind: Kind, folder: Path | None = None) -> Trained:
    """`folder` is the one that training was given, or one language's or one model's folder inside it."""
    top = folder or default_folder()
    for place in top / language / kind, top / kind, top:
        if (place / _CARD).is_file():
            found = _read(place)
            if (found.card.language, found.card.kind) == (language, kind):
                return found
    name = language_name(language)
    where, output = (f" in {folder}", f" -o {folder}") if folder else ("", "")
    raise CopiaError(
        f"There is no language model of {name} {kind}{where}; train one on books first written in {name} "
        f"with `copia train lm BOOKS --lang {language} --kind {kind}{output}`."
    )


def _read(folder: Path) -> Trained:
    try:
        fields = json.loads((folder / _CARD).read_bytes())
        fields |= {
            "kind": Kind(fields["kind"]),
            "recipe": Recipe(**fields["recipe"]),
            "sources": tuple(Source(**each) for each in fields["sources"]),
            "perplexities": tuple(fields["perplexities"]),
        }
        with (folder / WEIGHTS).open("rb") as weights:
            return Trained(folder, Card(**fields), hashlib.file_digest(weights, "sha256").hexdigest())
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder) from error


def damaged(folder: Path) -> CopiaError:
    return CopiaError(f"The language model in {folder} is damaged; move it away and run `copia train lm`.")
