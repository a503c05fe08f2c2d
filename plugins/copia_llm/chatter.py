"""Finding the translation in a model's reply. A reply in which it cannot be told from talk is dropped."""

import regex

from workbench.book.languages import language_name, rules
from workbench.engines.lexicon import WORD, lexicon

_THOUGHT = regex.compile(r"(?is)^.*(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|message\|>)")
_UNFINISHED_THOUGHT = regex.compile(r"(?i)<(?:think|thinking|thought|reasoning)>|\[THINK\]")
_ECHO = regex.compile(r"(?s)<(preceding|glossary)>.*?</\1>")
_TAG = regex.compile(r"<\|[^<>]*\|>|</?[A-Za-z][^<>\n]*>")
_MARKUP = regex.compile(rf"(?m)```(?:\w*$)?|(?:^|(?<=:))(?: ?(?:{_TAG.pattern}))+|(?:(?:{_TAG.pattern}) ?)+$")
_BULLET = regex.compile(r"^(?:[#>]+|[*•]|\d[.)]) +")
_EMPHASIS = regex.compile(r"[*`]|(?<!\w)_|_(?!\w)")
_LABEL = regex.compile(r"([^:：]{1,120})[:：]\s*(.*)")
_BRACKETED = regex.compile(r"\s*[(\[（][^()\[\]（）]*[)\]）]")
_SENTENCE_END = regex.compile(r"""(?<=[.!?…]["“”»«]?) (?=[\p{Lu}(])""")
_PICTURE = regex.compile(r"\s*\p{Emoji_Presentation}\ufe0f?")
_LONGEST = 2.2  # times the expected length; beyond it, the model is not translating


class Sieve:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = lexicon(source), lexicon(target)
        spoken = dict.fromkeys(("en", source, target))  # models talk in English, whatever they translate

        def pattern(topic: str, form: str, *more: str) -> regex.Pattern[str]:
            words = [*more, *(each for code in spoken if (each := rules("chatter", code)[topic]))]
            return regex.compile(form.format("|".join(words)), regex.IGNORECASE)

        self._talk, self._refusal = pattern("talk", r"\b(?:{})"), pattern("refusal", r"\b(?:{})")
        self._licence, self._plea = pattern("licence", r"\b(?:{})"), pattern("plea", r"\b(?:{})")
        self._note = pattern("note", r"^\W*(?:{})\W{{0,3}}[:：]")
        self._assent = pattern("assent", r"^\W*(?:{})\W*$")
        self._label = pattern(
            "label", r"^\W*(?:{})\W*$", *(rf"(?:.* in )?{language_name(c)}" for c in spoken)
        )
        foreign = {word for code in spoken for word in lexicon(code).common}
        self._foreign = (
            {word for word in foreign if not self._target.lists(word)} if self._target.common else set()
        )

    def translation(self, reply: str, original: str) -> str:
        """Empty if there is none. Whatever the original has itself is no sign of chatter."""
        reply = _THOUGHT.sub("", reply)
        if _UNFINISHED_THOUGHT.search(reply):
            return ""
        lines: list[str] = []
        for line in map(str.strip, _MARKUP.sub("", _ECHO.sub("", reply)).splitlines()):
            if self._note.match(line) and (lines or not self._note.match(original)):
                break
            if WORD.search(line := self._stripped(line, original)):
                lines.append(line)
        if len(lines) > 1:
            lines = [line for line in lines if not self._is_aside(line, original)]
        return lines[0] if len(lines) == 1 and self._is_translation(lines[0], original) else ""

    def _stripped(self, line: str, original: str) -> str:
        for pattern in (_BULLET, _EMPHASIS, _PICTURE):
            line = line if pattern.search(original) else pattern.sub("", line)
        if (labelled := _LABEL.fullmatch(line)) and self._is_label(labelled[1], labelled[2], original):
            line = labelled[2]
        if not _BRACKETED.search(original):
            line = _BRACKETED.sub(lambda found: self._unless_aside(found, original), line)
        first, *rest = _SENTENCE_END.split(line)
        talk = (at for at, each in enumerate(rest) if self._note.match(each) or self._talks(each, original))
        rest = rest[: next(talk, None)]
        if rest and self._assent.match(first) and not self._may_assent(original):
            return " ".join(rest)
        return " ".join([first, *rest]).strip()

    def _is_label(self, before: str, after: str, original: str) -> bool:
        if len(regex.findall("[:：]", f"{before}:{after}")) <= len(regex.findall("[:：]", original)):
            return False
        return bool(self._label.match(before) or self._talk.search(before))

    def _unless_aside(self, found: regex.Match[str], original: str) -> str:
        """A translator may put brackets for dashes, but not after the sentence has ended."""
        trailing = not WORD.search(found.string, found.end())
        ended = trailing and not regex.match(r"\s*[.!?,;]", found.string[found.end() :])
        return "" if ended or self._note.match(found[0]) or self._talks(found[0], original) else found[0]

    def _may_assent(self, original: str) -> bool:
        """Whether the original opens with a few words that may well be translated as "Of course!"."""
        opening, *rest = regex.split(r"[.,;!?—]+ ", original, maxsplit=1)
        return bool(rest) and len(opening.split()) <= 4

    def _is_aside(self, line: str, original: str) -> bool:
        introduces = line.endswith(":") and not original.endswith(":")
        assents = self._assent.match(line) and len(original.split()) > 3
        return bool(introduces or assents or self._talks(line, original) or _words(line) == _words(original))

    def _talks(self, text: str, original: str) -> bool:
        signs = (self._talk, self._licence), (self._refusal, self._plea)
        return any(sign.search(text) and not excuse.search(original) for sign, excuse in signs)

    def _is_translation(self, line: str, original: str) -> bool:
        words = _words(line)
        foreign, own = (
            sum(word in known for word in words) for known in (self._foreign, self._target.common)
        )
        expected = len(original) * self._target.length / self._source.length
        return not (
            self._talks(line, original)
            or _TAG.search(line)
            or foreign > max(own, 1)
            or (line.endswith(":") and not regex.search(r"[:,—]\W*$|\w$", original))
            or len(line) > _LONGEST * expected + 20
        )


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())
