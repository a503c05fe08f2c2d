"""Text to a model's pieces and back, with SentencePiece alone."""

import json
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import sentencepiece

from workbench.engines.cache import Model
from workbench.engines.checkpoint import SENTENCEPIECE, direction_for

UNKNOWN = "<unk>"
END = "</s>"
UNUSED = "<unused_"  # begins the name of an embedding that stands for no text

_SPACE = "▁"


class _Side:
    """The source's or the target's SentencePiece model, and the pieces that have an embedding."""

    def __init__(self, splitter: Path, side: str) -> None:
        # From bytes, because SentencePiece cannot open every path on Windows.
        self.splitter = sentencepiece.SentencePieceProcessor(model_proto=splitter.read_bytes())
        listing = splitter.with_name(f"{side}_vocabulary.json")
        if not listing.exists():
            listing = splitter.with_name("shared_vocabulary.json")
        self.listing: list[str] = json.loads(listing.read_bytes())
        self.pieces = frozenset(self.listing)

    def split(self, text: str) -> list[str]:
        return [
            piece if piece in self.pieces else UNKNOWN for piece in self.splitter.encode(text, out_type=str)
        ]

    def split_tag(self, tag: str) -> list[str]:
        """One that has an embedding, but is unknown to SentencePiece, was put in after splitting."""
        pieces = self.split(tag)
        return [tag] if tag in self.pieces and tag not in pieces else pieces

    def join(self, pieces: list[str]) -> str:
        # A Marian model may write pieces of its other side, which SentencePiece passes through as they are.
        return " ".join(self.splitter.decode_pieces(pieces).replace(_SPACE, " ").split()) if pieces else ""

    def keeps(self, character: str) -> bool:
        pieces = self.split(character)
        return UNKNOWN not in pieces and self.join(pieces) == character


class Vocabulary:
    """One model's pieces, for one language pair."""

    unknown = UNKNOWN
    end = END

    def __init__(self, model: Model, source: str, target: str) -> None:
        direction = direction_for(model.name, model.directions, source, target)
        prompt = direction.prompt
        source_file, target_file = SENTENCEPIECE[model.family]
        self._source = _Side(model.folder / source_file, "source")
        self._target = (
            self._source if source_file == target_file else _Side(model.folder / target_file, "target")
        )
        self.source, self.target = source, target
        self.target_pieces = self._target.pieces
        self.target_listing = self._target.listing  # in the order of the model's outputs
        self.max_pieces = model.max_pieces  # on either side, special pieces included
        self.target_start: list[str] = []
        if model.family == "m2m100":
            self._start, self.target_start = [f"__{source}__"], [f"__{target}__"]
        elif model.family == "t5":
            self._start = self._source.split(prompt)
        else:
            self._start = [prompt] if prompt else []
        self._start += self._source.split_tag(direction.tag)
        languages = {f"__{code}__" for way in model.directions for code in way.targets}
        self._silent = {END, "<s>", "<pad>", *languages}
        self._foreign: dict[str, bool] = {}

    def encode(self, text: str) -> list[str]:
        """The model's whole input: task prefix or language token, tag, text and end. Never shortened."""
        return [*self._start, *self._source.split(text), END]

    def encode_target(self, text: str) -> list[str]:
        return self._target.split(text)

    def spell_target(self, text: str) -> list[str]:
        """Like `encode_target`, but characters that the model lacks stand for themselves."""
        return list(self._target.splitter.encode(text, out_type=str))

    def decode(self, pieces: Iterable[str]) -> str:
        """The text without special pieces. A piece that stands for no text shows as `⁇`."""
        spoken = (piece for piece in pieces if piece not in self._silent)
        return self._target.join([UNKNOWN if piece.startswith(UNUSED) else piece for piece in spoken])

    def foreign_characters(self, text: str) -> set[str]:
        """The characters, spaces aside, that would not come through the model unchanged."""
        characters = set(text)
        for character in characters - self._foreign.keys():
            self._foreign[character] = not (character.isspace() or self._carries(character))
        return {character for character in characters if self._foreign[character]}

    def _carries(self, character: str) -> bool:
        if not self._source.keeps(character):
            return False
        # A letter that the model reads is there to be translated: an English side need not spell Cyrillic.
        is_letter = unicodedata.category(character)[0] in "LM"
        return is_letter or character in self._target.pieces or self._target.keeps(character)
