"""A post-editor's changes to a sentence, made only where they lose nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

import regex
from rapidfuzz.distance import Indel

from workbench.book.candidate import Flag
from workbench.book.sentences import split_sentences
from workbench.book.text import Text
from workbench.book.typography import LITERAL, TAG, Edit, edited, for_model, neutral, typeset
from workbench.engines.cache import Model
from workbench.engines.checks import Checker
from workbench.engines.decoders import decoder_on
from workbench.engines.lexicon import WORD, Lexicon, Role, lexicon
from workbench.engines.search import BEAM, Search
from workbench.engines.vocabulary import Vocabulary

_SEARCH = Search(BEAM, 5)
_AKIN = 0.6  # the share of its characters that an edit keeps; less is another sentence
_MOST_DROPPED = 3  # words, at a stroke
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_TOKEN = regex.compile(
    rf"{TAG}|{LITERAL}|\d+(?:[.,:]\d+)*|[{_UNSPACED}]|\p{{L}}[\p{{L}}\p{{M}}]*(?:['’]\p{{L}}+)*|\.\.\.|--+|\S"
)
_FREE = regex.compile(r"\p{L}[\p{L}\p{M}'’]*|[.,;:!?。，、；：！？-]")  # what a post-editor may add or remove
_SHAPES = str.maketrans(
    dict.fromkeys('"“”„‟‘’‚‛«»‹›「」『』', "'") | dict.fromkeys("—–―", "-") | {"…": "..."}
)


class PostEditor:
    def __init__(self, model: Model, language: str, device: str) -> None:
        self._language = language
        self._vocabulary = Vocabulary(model, language, language)
        self._decoder = decoder_on(device, model, self._vocabulary)

    def edit(self, texts: Sequence[Text]) -> list[Text | None]:
        """Each text as edited, sentence by sentence. None where every change was unsound."""
        parted = [_sentences(text.plain, self._language) for text in texts]
        shown = {
            sentence: for_model(neutral([Text(sentence)], self._language)[0]).plain.strip()
            for sentences in parted
            for _, sentence in sentences
        }
        asked = {sentence: pieces for sentence, seen in shown.items() if (pieces := self._pieces(seen))}
        answers = {
            sentence: self._vocabulary.decode(found[0].pieces) if found and found[0].finished else ""
            for sentence, found in zip(
                asked, self._decoder.decode(list(asked.values()), _SEARCH), strict=True
            )
        }
        names = lexicon(self._language).names(shown)
        results: list[Text | None] = []
        for text, sentences in zip(texts, parted, strict=True):
            result, refused = text, False
            for start, sentence in reversed(sentences):
                if sentence in answers:
                    made = revised(result, start, sentence, answers[sentence], self._language, names)
                    result, refused = made or result, refused or made is None
            results.append(None if refused and result == text else result)
        return results

    def _pieces(self, shown: str) -> list[str]:
        """Empty for a sentence with no words, or too many."""
        vocabulary = self._vocabulary
        pieces = vocabulary.encode(shown)
        return pieces if WORD.search(shown) and len(pieces) < 0.8 * vocabulary.max_pieces else []


def _sentences(plain: str, language: str) -> list[tuple[int, str]]:
    """Each with its offset. A line of verse is one."""
    return [
        (line.start() + start, line[0][start:end])
        for line in regex.finditer(r"[^\n]+", plain)
        for start, end in split_sentences(line[0], language)
    ]


def revised(
    text: Text, start: int, sentence: str, answer: str, language: str, names: frozenset[str] = frozenset()
) -> Text | None:
    """The text with the answer's wording for one of its sentences, and its own typography and marks.

    None if the answer has a fault, or alters a name, a number, a sign, a quotation or words under a mark.
    """
    edits = list(_edits(sentence, answer, language))
    new = edited(Text(sentence), edits).plain
    if new == sentence:
        return text
    known = lexicon(language)
    [faults] = Checker(sentence, known, known, names).faults([new])
    dropped = (len(WORD.findall(sentence[low:high])) - len(WORD.findall(put)) for low, high, put in edits)
    if (
        set(faults) - {Flag.COPIED}
        or max(dropped) > _MOST_DROPPED
        or Indel.normalized_similarity(sentence, new) < _AKIN
        or _ends(sentence) != _ends(new)
        or _fixed(sentence) != _fixed(new)
        or _names(sentence, known, names) - Counter(WORD.findall(new))
    ):
        return None
    result = edited(text, [(start + low, start + high, put) for low, high, put in edits])
    for old, mark in zip(text.marks, result.marks, strict=True):
        around = old.start <= start and start + len(sentence) <= old.end
        if not around and text.plain[old.start : old.end] != result.plain[mark.start : mark.end]:
            return None
    return result


def _edits(sentence: str, answer: str, language: str) -> Iterator[Edit]:
    """Where the words differ. The shape of a quotation mark or a dash is no difference."""
    old, new = list(_TOKEN.finditer(sentence)), list(_TOKEN.finditer(answer))
    matcher = SequenceMatcher(None, [_shape(t[0]) for t in old], [_shape(t[0]) for t in new], autojunk=False)
    for kind, low, high, first, last in matcher.get_opcodes():
        if kind == "equal":
            continue
        put = answer[new[first].start() : new[last - 1].end()] if first < last else ""
        put = typeset(Text(put), language).plain if "’" in sentence or "'" not in sentence else put
        start = old[low - 1].end() if low else 0
        end = old[high].start() if high < len(old) else len(sentence)
        before = (
            _gap(old, low, sentence)
            if _binds(old, low - 1) and put[:1].isalnum()
            else _gap(new, first, answer)
        )
        after = _gap(old, high, sentence) if _binds(old, high) else _gap(new, last, answer)
        if low == high and _binds(old, high) and (not low or _binds(old, low - 1)):
            before, after = _gap(new, first, answer), _gap(new, last, answer)
        whole = before + put + after if put else after
        # White space that stays is no part of the edit, so that marks beside it keep their ends.
        lead = len(before) * bool(put and sentence.startswith(before, start, end))
        tail = len(after) * sentence.endswith(after, start + lead, end)
        yield start + lead, end - tail, whole[lead : len(whole) - tail]


def _binds(tokens: Sequence[regex.Match[str]], index: int) -> bool:
    """Whether a token is punctuation, whose spacing is the book's own."""
    return 0 <= index < len(tokens) and not tokens[index][0][0].isalnum()


def _gap(tokens: Sequence[regex.Match[str]], index: int, plain: str) -> str:
    """The white space before a token."""
    return plain[tokens[index - 1].end() : tokens[index].start()] if 0 < index < len(tokens) else ""


def _shape(token: str) -> str:
    return "-" if token.startswith("--") else token.translate(_SHAPES)


def _ends(sentence: str) -> tuple[bool, bool]:
    """A heading, or a line from the middle of a sentence, must not be made into a whole one."""
    return sentence[:1].islower(), sentence[-1:].isalnum()


def _fixed(sentence: str) -> list[str]:
    return [token for token in _TOKEN.findall(sentence) if not _FREE.fullmatch(token)]


def _names(sentence: str, known: Lexicon, names: frozenset[str]) -> Counter[str]:
    """Every word with a capital that might be a name. A noun is safe only straight after its article."""
    found, before = Counter[str](), ""
    for word, role in known.roles(sentence, names):
        if word[0].isupper() and word.lower() not in known.common:
            ordinary = role is Role.WORD and known.lists(word.lower())
            if role is Role.NOUN and known.capital_nouns:
                ordinary = (word, Role.NOUN) in known.roles(f"{before} {word}")
            found[word] += word in names or not ordinary
        before = word
    return found
