"""Where sentences end in a novel.

sentencex knows each language's abbreviations, but keeps a whole speech in one piece and parts it from its
tag. So it is shown the text without quotation marks and asked only about full stops.
"""

from dataclasses import dataclass
from functools import cache

import regex
import sentencex

from workbench.book.languages import rules

_QUOTES = "\"'“”„‟‘’‚‛«»‹›「」『』"
_WIDE_STOPS = "。！？｡"  # no space follows these
_WRAPPING = regex.compile(rf"[{_QUOTES}()\[\]\s]")
_LETTER = regex.compile(r"\p{L}")
_LAST_WORD = regex.compile(r"(?r)\w[\w.'’]{0,30}")
_NEXT_WORD = regex.compile(r"(?P<lead>[^\p{L}\p{N}]{0,12})(?P<word>[\p{L}\p{M}]+|\p{N})?(?P<dot>\.)?")
_ORDINAL = regex.compile(r"\d{1,3}|[IVXL]+")
_ITEM_NUMBER = regex.compile(r"\W*(?:[\d.]+|[IVXLC]+|\p{Ll})")
_NAME_BEFORE = regex.compile(r"(?r)\b([\p{Lu}\d][\w'’]{0,30}) ")
_TITLE_BEFORE = regex.compile(r"(?r)\b(\p{L}{1,8})\. ")


@dataclass(frozen=True, slots=True)
class _Conventions:
    ending: regex.Pattern[str]
    speech_tag: regex.Pattern[str]
    small_start: regex.Pattern[str]
    titles: frozenset[str]
    streets: frozenset[str]
    abbreviations: frozenset[str]
    words: frozenset[str]
    starters: frozenset[str]
    letters: frozenset[str]
    ordinals: bool
    frequent_capitals: bool


@cache
def _conventions(language: str) -> _Conventions:
    table = rules("sentences", language)
    stop = rf"[\p{{Sentence_Terminal}}…{table['stops']}]"
    closer = rf"[{_QUOTES})\]]|\s[{table['spaced_closers']}](?!\w)"
    ending = (
        rf"(?P<wide>[{_WIDE_STOPS}]++|…++(?=[”」』]\p{{Han}}))(?P<closers>[”’」』）》]*+)\s*+"
        rf"|(?P<stop>{stop}(?:{stop}|\s[.…!?](?!\.*\w))*+|(?:[—–]|--)(?=[{_QUOTES}]))"
        rf"(?P<closers>(?:{closer})*+)(?:\[\w{{1,4}}\])?\s*+"
    )
    name = rf"(?!(?:{'|'.join(table['starters'].split())})\b)\p{{Lu}}[\w-]*(?:['’]\p{{Lu}}\w+)?"
    name = rf"(?:(?:(?i:{'|'.join(map(regex.escape, table['titles'].split()))})|\p{{Lu}})\.|{name})"
    verb = f"(?:{'|'.join(table['speech_verbs'].split())})"
    tag = table["speech_tag"].replace("\n", "").replace("{name}", name).replace("{verb}", verb)
    return _Conventions(
        ending=regex.compile(ending),
        speech_tag=regex.compile(tag or "(?!)"),
        small_start=regex.compile(table["small_start"] or "(?!)"),
        titles=frozenset(table["titles"].split()),
        streets=frozenset(table["streets"].split()),
        abbreviations=frozenset(table["abbreviations"].split()),
        words=frozenset(table["words"].split()),
        starters=frozenset(table["starters"].split()),
        letters=frozenset(table["letters"].split()),
        ordinals=table["ordinals"],
        frequent_capitals=table["frequent_capitals"],
    )


def split_sentences(plain: str, language: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Only white space lies outside them."""
    start, end = len(plain) - len(plain.lstrip()), len(plain.rstrip())
    if start >= end:
        return []
    passage = _Passage(plain, language)
    spans = []
    lettered, searched = False, start
    for ending in passage.conventions.ending.finditer(plain, start, end):
        lettered = lettered or bool(_LETTER.search(plain, searched, ending.end()))
        searched = ending.end()
        if lettered and ending.end() < end and passage.breaks_at(ending, start):
            spans.append((start, ending.start() + len(ending[0].rstrip())))
            start, lettered = ending.end(), False
    return [*spans, (start, end)]


class _Passage:
    def __init__(self, plain: str, language: str) -> None:
        self.plain = plain
        self.language = language
        self.conventions = _conventions(language)
        self.without_capitals = plain.islower()

    def breaks_at(self, ending: regex.Match[str], start: int) -> bool:
        """Whether the sentence that began at `start` is over."""
        plain, conventions, after = self.plain, self.conventions, ending.end()
        following = _NEXT_WORD.match(plain, after)
        if not following or not following["word"]:
            return False
        quoted = any(mark in _QUOTES for mark in ending["closers"])
        tagged = quoted and conventions.speech_tag.match(plain, after, after + 120)
        if ending["wide"]:
            return not tagged
        if not plain[after - 1].isspace() or following["lead"].startswith((",", ";", ":")):
            return False
        stop = ending["stop"]
        small = following["word"][0].islower() and not any(
            conventions.small_start.match(plain, offset) for offset in range(after, following.start("word"))
        )
        if small and not (stop == "." and self.without_capitals):
            return False
        if stop == ".":
            return self._is_full_stop(ending, following, start, quoted)
        if quoted:
            return not tagged
        if conventions.frequent_capitals and stop.replace(" ", "") in ("...", "…", ".."):
            return self._opens_sentence(following)
        return True

    def _opens_sentence(self, following: regex.Match[str]) -> bool:
        initial = len(following["word"]) == 1 and following["dot"]
        starter = following["word"] in self.conventions.starters and not initial
        return starter or any(mark in _QUOTES + "¿¡" for mark in following["lead"])

    def _is_full_stop(
        self, ending: regex.Match[str], following: regex.Match[str], start: int, quoted: bool
    ) -> bool:
        plain, conventions, dot = self.plain, self.conventions, ending.start()
        last = _LAST_WORD.match(plain, start, dot)
        if quoted or not last:
            return True
        word = last[0]
        if word.lower() in conventions.streets:
            name = _NAME_BEFORE.match(plain, start, last.start())
            if name and name[1] not in conventions.starters:
                return self._opens_sentence(following)
        if word.lower() in conventions.titles or _ITEM_NUMBER.fullmatch(plain, start, dot):
            return False
        if word in conventions.letters:
            before = _TITLE_BEFORE.match(plain, start, last.start())
            after_title = before and (len(before[1]) == 1 or before[1].lower() in conventions.titles)
            return not after_title and not (len(following["word"]) == 1 and following["dot"])
        if word.lower() in conventions.words:
            return not following["word"].isdigit()
        doubtful = (
            (len(word.rpartition(".")[2]) == 1 and word[-1].isupper())
            or word.lower() in conventions.abbreviations
            or (conventions.ordinals and _ORDINAL.fullmatch(word))
        )
        return self._opens_sentence(following) or (not doubtful and self._sentencex_agrees(last, following))

    def _sentencex_agrees(self, last: regex.Match[str], following: regex.Match[str]) -> bool:
        before = _WRAPPING.sub(" ", self.plain[max(0, last.start() - 20) : last.start()])
        head = f"{before}{_WRAPPING.sub('', last[0])}. "
        tail = _WRAPPING.sub(" ", self.plain[following.start("word") : following.end() + 20])
        sentences = sentencex.get_sentence_boundaries(self.language, head + tail)
        return any(sentence["start_index"] == len(head) for sentence in sentences)
