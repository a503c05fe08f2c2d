"""Finding the translation in a model's reply. A reply in which it cannot be told from talk is dropped."""

import regex

from workbench.engines.lexicon import WORD

from .talk import Talk

_THOUGHT = regex.compile(r"(?is)^.*(?:</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|message\|>)")
_UNFINISHED_THOUGHT = regex.compile(r"(?i)<(?:think|thinking|thought|reasoning)>|\[THINK\]")
_ECHO = regex.compile(r"(?s)<(preceding|glossary)>.*?</\1>")
_TAG = regex.compile(r"<\|[^<>]*\|>|</?[A-Za-z][^<>\n]*>")
_MARKUP = regex.compile(rf"(?m)```(?:\w*$)?|(?:^|(?<=:))(?: ?(?:{_TAG.pattern}))+|(?:(?:{_TAG.pattern}) ?)+$")
_JSON = regex.compile(r'\s*\{\s*"\w+":\s*"(.*)"\s*\}\s*')
_BULLET = regex.compile(r"^(?:[#>]+|[*•-]) +")
_EMPHASIS = regex.compile(r"[*`]|(?<!\w)_|_(?!\w)")
_PICTURE = regex.compile(r"\s*\p{Emoji_Presentation}\ufe0f?")
_BRACKETED = regex.compile(r"\s*[(\[（][^()\[\]（）]*[)\]）]")
_BREAK = regex.compile(
    r"""(?<=[.!?…]["“”»«]?) (?=[\p{Lu}(¿¡])|(?<=:|[-=]>|→) |(?<=(?i:translation) (?:is|[-–—])) """
)
_COLON = regex.compile("[:：]")
# Lengths, as shares of what the original leads one to expect.
_ENOUGH = 0.65  # what must be left, for words that a book might have to be taken for chatter
_JOINED = 1.4  # several lines that are longer are alternatives, or the translation and talk
_LONGEST = 2.2  # beyond it, the model is not translating


class Sieve:
    def __init__(self, source: str, target: str) -> None:
        self._talk = Talk(source, target)

    def translation(self, reply: str, original: str) -> str:
        """Empty if there is none. Whatever the original has itself is no sign of chatter."""
        reply = _THOUGHT.sub("", reply)
        if _UNFINISHED_THOUGHT.search(reply):
            return ""
        reply = _MARKUP.sub("", _ECHO.sub("", reply))
        if (wrapped := _JSON.fullmatch(reply)) and "{" not in original:
            reply = wrapped[1].replace('\\"', '"')
        bare = (self._bare(line.strip(), original) for line in reply.splitlines())
        lines = list(dict.fromkeys(filter(WORD.search, bare)))
        if lines[1:] and self._talk.note.match(lines[0]) and not self._talk.note.match(original):
            del lines[0]
        # A piece is a sentence or a label. The first of each line keeps the line break.
        pieces = [
            (" " if at else "\n") + piece for line in lines for at, piece in enumerate(_BREAK.split(line))
        ]
        if self._talk.refuses("".join(pieces), original):
            return ""
        text = "".join(self._before_remarks(self._after_preamble(pieces, original), original)).strip()
        return text.replace("\n", " ") if self._is_translation(text, original) else ""

    def _bare(self, line: str, original: str) -> str:
        for pattern in (_BULLET, _EMPHASIS, _PICTURE):
            line = line if pattern.search(original) else pattern.sub("", line)
        if not _BRACKETED.search(original):
            line = _BRACKETED.sub(lambda found: self._unless_aside(found, original), line)
        return line.strip()

    def _unless_aside(self, found: regex.Match[str], original: str) -> str:
        """A translator may put brackets for dashes, but not after the sentence has ended."""
        trailing = not WORD.search(found.string, found.end())
        ended = trailing and not regex.match(r"\s*[.!?,;]", found.string[found.end() :])
        aside = ended or self._talk.note.match(found[0]) or self._talk.is_certain(found[0], original)
        return "" if aside else found[0]

    def _after_preamble(self, pieces: list[str], original: str) -> list[str]:
        talk = self._talk
        for at, piece in enumerate(pieces[:-1]):
            rest = "".join(pieces[at + 1 :])
            spare = _COLON.search(piece) and len(_COLON.findall(piece + rest)) > len(_COLON.findall(original))
            alone = rest.startswith("\n")
            labels = spare and (alone or talk.is_label(piece, original))
            assents = talk.assent.match(piece) and (alone or not _may_assent(original))
            doubtful = (labels or assents) and talk.share(rest, original) >= _ENOUGH
            if not (doubtful or self._is_aside(piece, original)):
                return pieces[at:]
        return pieces[-1:]

    def _before_remarks(self, pieces: list[str], original: str) -> list[str]:
        talk = self._talk
        for at, piece in enumerate(pieces[1:], 1):
            doubtful = talk.note.match(piece) or talk.closing.search(piece)
            whole = talk.share("".join(pieces[:at]), original) >= _ENOUGH
            if whole and (doubtful or self._is_aside(piece, original)):
                return pieces[:at]
        return pieces

    def _is_aside(self, piece: str, original: str) -> bool:
        echoes = _words(piece) == _words(original) and len(original.split()) > 1
        return echoes or self._talk.is_certain(piece, original)

    def _is_translation(self, text: str, original: str) -> bool:
        talk = self._talk
        return not (
            talk.is_certain(text, original)
            or talk.is_untranslated(text)
            or _TAG.search(text)
            or (talk.assent.match(text) and len(original.split()) > 3 and talk.is_curt(text, original))
            or (text.endswith(":") and talk.is_label(text, original) and not _COLON.search(original))
            or ("\n" in text and talk.share(text, original) > _JOINED)
            or talk.share(text[20:], original) > _LONGEST
        )


def _may_assent(original: str) -> bool:
    """Whether the original opens with a few words that may well be translated as "Of course!"."""
    opening, *rest = regex.split(r"[.,;:!?—]+ ", original, maxsplit=1)
    return bool(rest) and len(opening.split()) <= 4


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())
