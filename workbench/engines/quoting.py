"""What a text engine sees of a segment, and its answer's quotation marks, all in neutral typography."""

from collections.abc import Iterator

import regex

from workbench.book.typography import CLOSING, OPENING, QUOTES, TAG
from workbench.engines.clauses import Clause
from workbench.engines.lexicon import WORD

_LINE = regex.compile(rf"(?:{TAG})(*SKIP)(*FAIL)|(?:(?!{TAG})[^\n])+")
_QUOTE = regex.compile(f"[{QUOTES}]")
_STRAIGHT = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": " — "})


def straight(text: str) -> str:
    return text.translate(_STRAIGHT).strip(" ")


def stretches(plain: str) -> Iterator[Clause]:
    """Each line, cut at tags. What only stands around it never reaches the engine, and cannot be lost."""
    for line in _LINE.finditer(plain):
        start, end = _core(line[0], " —")
        if WORD.search(text := line[0][start:end]):
            yield Clause(line.start() + start, line.start() + end, text, "", False, False)


def requoted(answer: str, source: str) -> tuple[str, bool]:
    """The answer without quotation marks that the engine added, and whether it kept the source's."""
    wanted = _QUOTE.findall(source)
    start, end = _core(answer, " —")
    # An engine closes a speech that goes on in the next sentence, and opens one that began in the last.
    for text in (answer.strip(" —"), answer[start:end], answer.removesuffix("”"), answer.removeprefix("“")):
        if len(_QUOTE.findall(text)) == len(wanted):
            return "".join(map("".join, zip(_QUOTE.split(text), [*wanted, ""], strict=True))), True
    if wanted and _QUOTE.search(answer) and not (_pairs(source)[1] or _pairs(answer)[1]):
        return answer, True  # such as two parts of a speech made one
    return _QUOTE.sub("", answer).strip(" —"), not wanted


def _core(text: str, padding: str) -> tuple[int, int]:
    """Without padding, quotation marks around the whole, or those at its ends whose fellows lie outside."""
    partners, strays = _pairs(text)
    start, end = 0, len(text)
    while start < end:
        if text[start] in padding or start in strays:
            start += 1
        elif text[end - 1] in padding or end - 1 in strays:
            end -= 1
        elif partners.get(start) == end - 1:
            start, end = start + 1, end - 1
        else:
            break
    return start, end


def _pairs(text: str) -> tuple[dict[int, int], set[int]]:
    """Where each quotation ends, by where it begins; and the marks that have no fellow."""
    partners, strays = {}, set()
    unclosed: list[int] = []
    for match in _QUOTE.finditer(text):
        if match[0] in OPENING:
            unclosed.append(match.start())
        elif unclosed and OPENING.index(text[unclosed[-1]]) == CLOSING.index(match[0]):
            partners[unclosed.pop()] = match.start()
        else:
            strays.add(match.start())
    return partners, strays | set(unclosed)
