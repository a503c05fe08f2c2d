"""A model as transformers or fairseq saves it: its family, the files that matter, and what it translates."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.book.languages import language_name, language_names
from workbench.engines.catalogue import encoder, opus_codes
from workbench.engines.fairseq_folder import FairseqFolder
from workbench.errors import CopiaError

if TYPE_CHECKING:
    from workbench.engines.fairseq_checkpoint import FairseqCheckpoint

CONFIG = "config.json"
CARD = "copia-training.json"  # what `copia train` leaves beside a model
_BEGUN = "copia-recipe.json"  # and what it writes first
TOKENIZER = "tokenizer.json"
ENCODER = "encoder"  # the family of the one model that aligns and does not translate
FAIRSEQ = "fairseq"

_FAMILIES = {"marian": "marian", "m2m_100": "m2m100", "t5": "t5"}

# The SentencePiece models of the source side and of the target side.
SENTENCEPIECE = {
    "marian": ("source.spm", "target.spm"),
    "m2m100": ("sentencepiece.bpe.model", "sentencepiece.bpe.model"),
    "t5": ("spiece.model", "spiece.model"),
    FAIRSEQ: ("source.spm", "target.spm"),  # once converted; before that they have any names
}

# In order of preference: a model that has both is fetched once.
_WEIGHTS = (
    r"model(-\d+-of-\d+)?\.safetensors(\.index\.json)?",
    r"pytorch_model(-\d+-of-\d+)?\.bin(\.index\.json)?",
)


@dataclass(frozen=True, slots=True)
class Direction:
    """Languages that a model translates between. An empty side means that its files do not say."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]
    prompt: str = ""  # T5's task prefix, or Marian's `>>nld<<`
    tag: str = ""  # such as `<orig>`: text that stood before every source in training, after the prompt


def direction_for(name: str, directions: Iterable[Direction], source: str, target: str) -> Direction:
    for direction in directions:
        if source in (direction.sources or [source]) and target in (direction.targets or [target]):
            return direction
        if direction.sources == direction.targets == (target,):
            raise CopiaError(f"{name} is a post-editor; translate first, then give it to `copia post-edit`.")
    raise wrong_pair(name, source, target)


def wrong_pair(name: str, source: str, target: str) -> CopiaError:
    return CopiaError(
        f"{name} does not translate {language_name(source)} into {language_name(target)}; "
        f"`copia models list --from {source} --to {target}` shows the models that do."
    )


def unsupported(name: str, reason: str) -> CopiaError:
    return CopiaError(
        f"Copia cannot use {name} because {reason}; "
        "give a Marian, M2M100 or T5 model as transformers saves it, or a folder with a fairseq checkpoint."
    )


@dataclass(frozen=True, slots=True)
class Checkpoint:
    name: str  # what the user calls it
    folder: Path

    def table(self, file: str) -> dict[str, Any]:
        """One of its JSON files; empty where there is none."""
        try:
            return dict(json.loads((self.folder / file).read_bytes()))
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError) as error:
            raise unsupported(self.name, f"its {file} is damaged") from error

    @property
    def family(self) -> str:
        # The models that a recipe makes on its way would pass for the one that it has yet to make.
        if (self.folder / _BEGUN).is_file() and not (self.folder / CARD).is_file():
            raise CopiaError(
                f"The training of {self.name} is unfinished; run the same `copia train` again to carry on."
            )
        if "model_type" not in self.table(CONFIG) and FairseqFolder(self.folder).checkpoints():
            return FAIRSEQ
        if not (self.folder / CONFIG).is_file():
            raise unsupported(self.name, f"it has no {CONFIG}")
        if self.name == encoder().name:
            return ENCODER
        kind = str(self.table(CONFIG).get("model_type", "unknown"))
        if kind not in _FAMILIES:
            raise unsupported(self.name, f"its model type is {kind}")
        return _FAMILIES[kind]

    def files(self) -> list[Path]:
        """Those in its folder that its conversion depends on."""
        present = [file.name for file in self.folder.iterdir()]
        if self.family == FAIRSEQ:
            return FairseqFolder(self.folder).files() + [self.folder / CARD] * (CARD in present)
        names = [CONFIG, *self.vocabulary_files(present), *self.weight_files(present)]
        return [self.folder / name for name in names]

    def vocabulary_files(self, present: Collection[str]) -> list[str]:
        if self.family == ENCODER:
            return [TOKENIZER]
        needed = {*SENTENCEPIECE[self.family], *([] if self.family == "t5" else ["vocab.json"])}
        if missing := sorted(needed.difference(present)):
            raise unsupported(self.name, f"it has no {' or '.join(missing)}")
        return sorted(needed | {"tokenizer_config.json", "target_vocab.json", CARD}.intersection(present))

    def weight_files(self, present: Collection[str]) -> list[str]:
        for pattern in _WEIGHTS:
            if files := sorted(file for file in present if re.fullmatch(pattern, file)):
                return files
        raise unsupported(self.name, "it has no model.safetensors or pytorch_model.bin")

    def max_pieces(self) -> int:
        if self.family == FAIRSEQ:
            return self._fairseq().max_pieces
        config = self.table(CONFIG)
        return int(config.get("max_position_embeddings") or config.get("n_positions") or 512)

    def directions(self) -> tuple[Direction, ...]:
        """A model that Copia trained translates what it was taught, whatever its base did."""
        card, own = self.table(CARD), self._own_directions()
        source, target, prompt, tag = (str(card.get(key) or "") for key in ("from", "to", "prompt", "tag"))
        if not (source and target):
            return tuple(replace(way, prompt=prompt or way.prompt, tag=tag) for way in own)
        if self.family == "marian":  # a multilingual one still needs its language's token
            prompt = prompt or next((way.prompt for way in own if target in way.targets), "")
        return (Direction((source,), (target,), prompt, tag),)

    def _fairseq(self) -> "FairseqCheckpoint":
        from workbench.engines.fairseq_checkpoint import read_checkpoint

        return read_checkpoint(self.folder)

    def _own_directions(self) -> tuple[Direction, ...]:
        if self.family == FAIRSEQ:
            source, target = (re.split("[_-]", code.lower())[0] for code in self._fairseq().languages)
            return (Direction(_languages(source), _languages(target)),)
        if self.family == "marian":
            return self._marian_directions()
        if self.family == "m2m100":
            return (Direction(self.m2m100_languages(), self.m2m100_languages()),)
        tasks = self.table(CONFIG).get("task_specific_params") or {}
        return tuple(
            Direction((pair[1],), (pair[2],), settings.get("prefix", ""))
            for task, settings in tasks.items()
            if (pair := re.fullmatch(r"translation_(\w+)_to_(\w+)", task))
        )

    def m2m100_languages(self) -> tuple[str, ...]:
        """In the order of their tokens, which only transformers' source records."""
        from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

        scheme = self.table("tokenizer_config.json").get("language_codes", "m2m100")
        return tuple(FAIRSEQ_LANGUAGE_CODES[scheme])

    def _marian_directions(self) -> tuple[Direction, ...]:
        settings = self.table("tokenizer_config.json")
        sources, targets = (_languages(settings.get(side)) for side in ("source_lang", "target_lang"))
        tags = {piece for piece in self.table("vocab.json") if re.fullmatch(r">>\w+<<", piece)}
        tagged = tuple(
            Direction(sources, (language,), f">>{code}<<")
            for language in language_names()
            for code in opus_codes(language)
            if f">>{code}<<" in tags
        )
        # Without its tag, a multilingual model answers in a language of its own choosing.
        return tagged if tags and len(targets) != 1 else (*tagged, Direction(sources, targets))


def _languages(stated: str | None) -> tuple[str, ...]:
    """Copia's codes for `de`, `deu` or `de+nl`; none for a group such as `gmw` or `ROMANCE`."""
    codes = set((stated or "").split("+"))
    return tuple(language for language in language_names() if codes.intersection(opus_codes(language)))
