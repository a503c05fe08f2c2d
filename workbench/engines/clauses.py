"""Cut a segment in neutral typography into the clauses that a model sees.

What lies between clauses (quotation marks, stops, dashes, tags) never reaches the model and cannot be lost.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from workbench.book.typography import OPENING, TAG
from workbench.engines.lexicon import ROMAN, WORD, Lexicon

Span = tuple[int, int]

_COMFORTABLE = 200  # characters of English; beyond this, models begin to drop clauses
_FEWEST_WORDS = 3  # on each side of a cut that is a matter of choice

_BREAK = regex.compile(
    TAG
    + r"""| \n | [;:!?](?=\ ) | [。！？；]
    | (?<= \b\p{Ll}{4,20} | ^\p{L}{0,20}\ ?(?:[IVXLC]{1,9}|\d{1,3}) ) \.(?=\ \p{Lu})""",
    regex.VERBOSE,
)
_PAUSE = regex.compile(r"—+|\.{3,}")
_FINE_PAUSE = regex.compile(r"—+|\.{3,}|,(?= )|[，、]")
_FINE_BREAK = regex.compile(r"[“”‘’()\[\]](?<!\w[(\[])|(?<!\S)[^\w\s]+(?!\S)")
_ENCLOSURE = regex.compile(r"[“”‘’()\[\]]")
_OPENER = dict(zip("”’)]", "“‘([", strict=True))
_FIRST = regex.compile(r"[\p{Sc}=#@§¿¡']?[\p{L}\p{N}]")
_LAST = regex.compile(r"(?r)[\p{L}\p{N}]\p{M}*[\p{Sc}%°'″]?")
_ENDING = regex.compile(r"[”’)\]]*([.,;:!?—。！？，；]*)")
_SPEECH_END = regex.compile(r"(?:[,?!—][”’]{1,2},?|[”’],) $")
_JOINT = regex.compile(r"([,，、]) ?(?!\d)| ")


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    text: str
    ending: str  # the punctuation that follows it
    continues: bool  # it begins in mid-sentence
    is_tag: bool  # it follows speech, and says who spoke


class Splitter:
    """The clauses of one segment. None is longer than `longest` characters."""

    def __init__(self, plain: str, language: Lexicon, longest: int) -> None:
        self._plain = plain
        self._language = language
        self._longest = longest
        self._partner: dict[int, int] = {}
        unclosed: list[int] = []
        for match in _ENCLOSURE.finditer(plain):
            if match[0] not in _OPENER:
                unclosed.append(match.start())
            elif unclosed and plain[unclosed[-1]] == _OPENER[match[0]]:
                opening = unclosed.pop()
                self._partner |= {opening: match.start(), match.start(): opening}

    def clauses(self) -> list[Clause]:
        if ROMAN.fullmatch(self._plain.strip(" .()[]—*")):
            return []
        cuts = [match.span() for match in _BREAK.finditer(self._plain)]
        cuts += [(offset, offset + 1) for offset in self._partner if self._bounds_speech(offset)]
        return self._between((0, len(self._plain)), cuts, _PAUSE, _COMFORTABLE)

    def finer(self, clause: Clause) -> list[Clause]:
        """A clause cut at its commas, conjunctions, quotation marks, brackets and symbols too."""
        cuts = [match.span() for match in _FINE_BREAK.finditer(self._plain, clause.start, clause.end)]
        return self._between((clause.start, clause.end), cuts, _FINE_PAUSE, _COMFORTABLE // 4)

    def _bounds_speech(self, offset: int) -> bool:
        """Tells speech from a word that is quoted within a sentence, which the model must see in place."""
        opening, closing = sorted((offset, self._partner[offset]))
        if self._plain[opening] not in OPENING:
            return False
        introduced = not self._plain[max(0, opening - 2) : opening].strip()[-1:].isalnum()
        last = self._plain[closing - 1]
        if closing - opening > 40 or last in "?!—":
            return True
        return introduced and (last in ".,;:" or self._plain[closing + 1 : closing + 2] == ",")

    def _between(self, whole: Span, cuts: list[Span], pause: regex.Pattern[str], size: int) -> list[Clause]:
        spans = [
            short
            for span in _without(whole, cuts)
            for part in _without(span, self._pauses(span, pause))
            for sized in self._shortened(part, size * self._language.length)
            for short in self._trimmed(sized)
        ]
        return [self._clause(*span) for span in spans]

    def _pauses(self, span: Span, pause: regex.Pattern[str]) -> list[Span]:
        start, end = span
        cuts = []
        for match in pause.finditer(self._plain, start, end):
            before = self._plain[max(start, match.start() - 80) : match.start()]
            after = self._plain[match.end() : min(end, match.end() + 80)]
            if min(len(before.split()), len(after.split())) >= _FEWEST_WORDS:
                cuts.append(match.span())
                start = match.end()
        return cuts

    def _shortened(self, span: Span, size: float) -> Iterator[Span]:
        """Halve a long span: at a comma, before a conjunction, or if need be anywhere."""
        start, end = span
        length, middle = end - start, (start + end) // 2
        if length <= min(size, self._longest):
            yield span
            return

        def conjoins(joint: regex.Match[str]) -> bool:
            word = WORD.match(self._plain, joint.end())
            return word is not None and word[0] in self._language.conjunctions

        def cost(joint: regex.Match[str]) -> float:
            return abs(joint.start() - middle) / length + (not joint[1]) + 0.35 * (not conjoins(joint))

        margin = max(length // 6, length // 2 - 200)
        joint = min(_JOINT.finditer(self._plain, start + margin, end - margin), key=cost, default=None)
        natural = joint and (joint[1] or (conjoins(joint) and length > 1.3 * size))
        if length <= self._longest and not natural:
            yield span
            return
        left, right = joint.span() if joint else (middle, middle)
        yield from self._shortened((start, left), size)
        yield from self._shortened((right, end), size)

    def _trimmed(self, span: Span) -> Iterator[Span]:
        """The words of a span, with the quotation marks and brackets that pair up among them."""
        first, last = _FIRST.search(self._plain, *span), _LAST.search(self._plain, *span)
        if not (first and last and WORD.search(self._plain, *span)):
            return
        start, end = first.start(), last.end()
        inner = [match.start() for match in _ENCLOSURE.finditer(self._plain, start, end)]
        if strays := [at for at in inner if not span[0] <= self._partner.get(at, -1) < span[1]]:
            for part in _without(span, [(at, at + 1) for at in strays]):
                yield from self._trimmed(part)
        else:
            partners = [self._partner[at] for at in inner]
            yield min([start, *partners]), max([end, *(at + 1 for at in partners)])

    def _clause(self, start: int, end: int) -> Clause:
        text = self._plain[start:end]
        ending = _ENDING.match(self._plain, end)
        before = self._plain[max(0, start - 3) : start].rstrip(" (”’")
        continues = text.lstrip("“‘(['")[:1].islower() or before.endswith((",", ";"))
        follows_speech = bool(_SPEECH_END.search(self._plain[max(0, start - 5) : start]))
        follows_speech |= continues and self._plain.endswith((".” ", ".’ "), 0, start)
        is_tag = follows_speech and text.split()[0].lower() not in self._language.conjunctions
        return Clause(start, end, text, ending[1] if ending else "", continues, is_tag)


def _without(span: Span, cuts: list[Span]) -> Iterator[Span]:
    start, end = span
    for cut_start, cut_end in sorted(cuts):
        if cut_start > start:
            yield start, cut_start
        start = max(start, cut_end)
    if start < end:
        yield start, end
