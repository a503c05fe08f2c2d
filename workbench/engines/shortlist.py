"""The pieces that a target language needs, so that decoding need not score the model's other languages'.

Much of decoding goes on the output layer. The list is built from every word form in the
language's dictionary, because one built from a few books leaves out words and damages the output.
"""

from bisect import bisect_left
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from workbench.book.inflection import dictionary, unlisted
from workbench.book.languages import rules
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError
from workbench.saving import saved_whole

_SPACE = "▁"
_AT_ONCE = 5000


def shortlist(folder: Path, vocabulary: Vocabulary) -> bytes:
    """CTranslate2's vocabulary map, kept beside the model. Empty where every piece must stay."""
    path = folder / f"shortlist-{vocabulary.source}-{vocabulary.target}-{version('simplemma')}.txt"
    if path.exists():
        return path.read_bytes()
    needed = needed_pieces(vocabulary)
    # The line with no key always applies. The others let each source piece be copied, as names are.
    others = sorted(vocabulary.target_pieces - needed)
    lines = ["\t" + " ".join(sorted(needed)), *(f"{piece}\t{piece}" for piece in others)] if others else []
    data = "".join(f"{line}\n" for line in lines).encode()
    with suppress(CopiaError), saved_whole(path, replace=True) as partial:  # a cache may be read-only
        partial.write_bytes(data)
    return data


def needed_pieces(vocabulary: Vocabulary) -> frozenset[str]:
    everything = vocabulary.target_pieces
    if rules("words", vocabulary.target)["full_dictionary"]:
        return _pieces_of(vocabulary, vocabulary.target)
    if not unlisted(vocabulary.target):
        return everything
    # With its common gaps filled a dictionary still has rare ones, so only the source's own pieces go.
    return _pieces_of(vocabulary, vocabulary.target) | (
        everything - _pieces_of(vocabulary, vocabulary.source)
    )


def _pieces_of(vocabulary: Vocabulary, language: str) -> frozenset[str]:
    words = set(dictionary(language))
    forms = sorted(words | {word[0].upper() + word[1:] for word in words})
    needed: set[str] = set()
    for start in range(0, len(forms), _AT_ONCE):
        needed.update(vocabulary.encode_target(" ".join(forms[start : start + _AT_ONCE])))

    def begins_a_word(piece: str) -> bool:
        # After an apostrophe, a hyphen or a quotation mark, a word begins with no space before it.
        index = bisect_left(forms, piece)
        return index < len(forms) and forms[index].startswith(piece)

    return frozenset(
        piece
        for piece in vocabulary.target_pieces
        if piece in needed
        or len(letters := piece.lstrip(_SPACE)) < 3
        or not letters.isalpha()
        or begins_a_word(piece)
    )
