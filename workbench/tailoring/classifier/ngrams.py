"""Sentences as the hashes of their words, word pairs and word triples."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from workbench.tailoring.classifier.spelling import respelt, unquoted

_TOKEN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|\w+|[\n.,;:!?…()]")
_LONGEST = 3
_EDGE = 1  # stands for a sentence's start and for its end
_MIXER = np.uint32(0x9E3779B1)


@dataclass(frozen=True, slots=True)
class Ngrams:
    keys: NDArray[np.uint32]  # one for each occurrence
    sentences: NDArray[np.intp]  # where each occurs


def ngrams(texts: Sequence[str], language: str) -> Ngrams:
    tokens = _TOKEN.findall(f"\n{unquoted(texts)}\n")
    forms = respelt(set(tokens) - {"\n"}, language)
    hashes = {token: zlib.crc32(form.encode()) for token, form in forms.items()} | {"\n": _EDGE}
    words = np.fromiter(map(hashes.__getitem__, tokens), np.uint32, len(tokens))
    edge = words == _EDGE
    sentence = np.cumsum(edge) - 1  # an edge belongs to the sentence that it opens
    keys, sentences = [words[~edge]], [sentence[~edge]]
    running = words
    for size in range(2, _LONGEST + 1):
        running = running[:-1] * _MIXER + words[size - 1 :]
        first = sentence[: len(running)]
        within = first == sentence[size - 2 : -1]
        keys.append(running[within])
        sentences.append(first[within])
    return Ngrams(np.concatenate(keys), np.concatenate(sentences))
