"""From a file's lines to its paragraphs.

Two questions are put to the whole file: at what width, if any, were its lines wrapped, and do blank lines
or line ends part its paragraphs? A line end that wrapping does not explain was meant, and is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from workbench.book.headings import Division, read_label
from workbench.formats.plain_text.hyphens import Spelling

_WIDEST_WRAP = 135
_NARROW_WRAP = 50  # below this, wrapped prose is as narrow as verse
_NARROWEST_INSET = 40
_LONGEST_VERSE = 80
_SENTENCE_END = regex.compile(r"(?r)(?:[\p{Sentence_Terminal}…:—–]|--)[\s\"'“”‘’«»‹›」』)\]_*]{0,6}")
_SMALL_LAST_WORD = regex.compile(r"(?r)\b\p{Ll}+|[,;]")
_FIRST_LETTER = regex.compile(r"\W{0,6}?_?(\p{L})")
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")
_SPACES = regex.compile(r"[ \t]{2,}|\t")
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff00-\uffef]"
_SEAMLESS = regex.compile(rf"(?<=\p{{L}}[-\u00ad])\n(?=\p{{L}})|(?<={_UNSPACED})\n(?={_UNSPACED})")
_FIRST_WORD = regex.compile(rf"{_UNSPACED}|[^ ]*")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str  # a newline is a line end that was meant
    space_before: int  # blank lines


@dataclass(frozen=True, slots=True)
class _Line:
    words: str
    indent: int
    width: int  # with the indentation
    overleaf: bool = False  # it goes on with the sentence that a page break cut


@dataclass(frozen=True, slots=True)
class _Run:
    """Lines with no blank line between them."""

    lines: list[_Line]
    space_before: int


def is_verse(text: str) -> bool:
    lines = text.count("\n") + 1
    return lines > 1 and len(text) <= _LONGEST_VERSE * lines


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.match(text))


def single_spaced(text: str) -> str:
    """Without the blank line that a double-spaced file has after every wrapped line."""
    runs = _runs(text)
    if len(runs) < 3 or any(len(run.lines) > 1 for run in runs):
        return text
    pairs = [(one.lines[0], two.lines[0]) for one, two in pairwise(runs) if two.space_before == 1]
    broken = sum(not ends_sentence(one.words) and _first_letter(two).islower() for one, two in pairs)
    if 3 * broken < len(pairs) or not _wrapping_width(pairs, [run.lines[0] for run in runs]):
        return text
    return "".join(
        "\n" * (1 + run.space_before // 2) + " " * run.lines[0].indent + run.lines[0].words for run in runs
    )


def find_passages(text: str, language: str) -> list[Passage]:
    runs = _runs(text)
    divided = _divided([run.lines for run in runs], Spelling(text, language), language)
    return [
        Passage(paragraph, 0 if index else run.space_before)
        for run, paragraphs in zip(runs, divided, strict=True)
        for index, paragraph in enumerate(paragraphs)
    ]


def paragraphs_within(stretches: Sequence[str], language: str) -> list[list[str]]:
    """The paragraphs in each of a file's stretches of lines, for a format that finds those itself."""
    runs = [[line for run in _runs(stretch) for line in run.lines] for stretch in stretches]
    divided = iter(_divided(list(filter(None, runs)), Spelling("\n\n".join(stretches), language), language))
    return [next(divided) if lines else [""] for lines in runs]


def _divided(runs: Sequence[Sequence[_Line]], spelling: Spelling, language: str) -> list[list[str]]:
    pairs = [pair for lines in runs for pair in pairwise(lines)]
    width = _wrapping_width(pairs, [line for lines in runs for line in lines])
    unwrapped = [_unwrap(lines, width, spelling, language) for lines in runs]
    divide = _paragraphs_by_line if _line_ends_part_paragraphs(unwrapped) else _heading_apart
    return [["\n".join(own) for own in divide(lines, language)] for lines in unwrapped]


def _runs(text: str) -> list[_Run]:
    runs: list[_Run] = []
    for page in text.split("\f"):
        for index, run in enumerate(_runs_on_page(page)):
            if index or not runs:
                runs.append(run)
            elif _cut_by_page(runs[-1].lines[-1], run.lines[0]):
                runs[-1].lines.extend([replace(run.lines[0], overleaf=True), *run.lines[1:]])
            else:
                runs.append(replace(run, space_before=run.space_before + 1))
    return runs


def _cut_by_page(line: _Line, following: _Line) -> bool:
    if _first_letter(following).islower():
        return bool(_ALPHANUMERIC.search(line.words))
    if ends_sentence(line.words) or following.words.isupper():
        return False
    is_prose = following.width > _NARROW_WRAP or ends_sentence(following.words)
    return is_prose and bool(_SMALL_LAST_WORD.match(line.words))


def _runs_on_page(text: str) -> Iterator[_Run]:
    lines: list[_Line] = []
    blanks = 0
    for typed in text.replace("\u2029", "\n\n").splitlines():
        if words := typed.strip():
            typed = typed.rstrip().expandtabs(4)
            lines.append(_Line(words, len(typed) - len(typed.lstrip()), len(typed)))
        elif lines:
            yield _Run(lines, blanks)
            lines, blanks = [], 1
        else:
            blanks += 1
    if lines:
        yield _Run(lines, blanks)


def _first_letter(line: _Line) -> str:
    found = _FIRST_LETTER.match(line.words)
    return found[1] if found else ""


def _runs_on(line: _Line) -> bool:
    letter = _first_letter(line)
    return bool(letter) and not letter.isupper()


def _reach(line: _Line, following: _Line) -> int:
    """How wide a line would be with the next line's first word."""
    word = _FIRST_WORD.match(following.words)
    return line.width + 1 + len(word[0] if word else "")


def _wrapping_width(pairs: Sequence[tuple[_Line, _Line]], lines: Sequence[_Line], wary: bool = False) -> int:
    """The width that these lines were wrapped at, or 0 if they were not."""
    broken = [(one, two) for one, two in pairs if not ends_sentence(one.words)]
    if not broken or (wary and 2 * sum(_runs_on(two) for _, two in pairs) < len(pairs)):
        return 0
    width = sorted(one.width for one, _ in broken)[(len(broken) - 1) * 9 // 10]
    overlong = sum(line.width for line in lines if line.width > 1.5 * width + 10)
    if width > _WIDEST_WRAP or 3 * overlong > sum(line.width for line in lines):
        return 0
    # Lines of verse are nearly even too, but are not filled to the last word, and tend to end at a comma.
    wary = (wary or width < _NARROW_WRAP) and len(broken) > 2
    if wary and 2 * sum(one.words.endswith((",", ";")) for one, _ in broken) > len(broken):
        return 0
    slack, share = (0.97, 0.75) if wary else (0.8, 0.6)
    full = [two for one, two in broken if _reach(one, two) > slack * width]
    # Title lines and contents are short, and can be many in a short file.
    counted = len(broken) if width < _NARROW_WRAP else sum(2 * one.width > width for one, _ in broken)
    return width if len(full) >= share * counted and 4 * sum(map(_runs_on, full)) >= len(full) else 0


def _wrapped_ends(lines: Sequence[_Line], width: int) -> list[bool]:
    """For each line but the last, whether wrapping explains its end."""
    pairs = list(pairwise(lines))
    if pairs and (not width or 2 * sum(_reach(*pair) > 0.8 * width for pair in pairs) <= len(pairs)):
        own = _wrapping_width(
            pairs, lines, wary=True
        )  # a letter set in from the margin, or a pasted paragraph
        width = (
            own if own - lines[-1].indent >= (_NARROWEST_INSET if len(pairs) > 2 else _NARROW_WRAP) else width
        )
    set_in = all(line.indent for line in lines) and len(lines) > 2
    if not width or (set_in and not any(map(_runs_on, lines)) and not lines[0].words.isupper()):
        return [False] * len(pairs)

    margin = min(line.indent for line in lines)
    wrapped = [_was_wrapped(one, two, width, margin) for one, two in pairs]
    if len(pairs) > 2 and 3 * sum(wrapped) <= len(pairs) and max(line.width for line in lines) < 0.9 * width:
        wrapped = [False] * len(pairs)  # verse with a long line or two
    return wrapped


def _unwrap(lines: Sequence[_Line], width: int, spelling: Spelling, language: str) -> list[str]:
    """The lines as they were meant: those that wrapping broke are whole again."""
    meant = [[lines[0].words]]
    for line, wrapped in zip(lines[1:], _wrapped_ends(lines, width), strict=True):
        if (wrapped or line.overleaf) and not (not _runs_on(line) and _names_chapter(line.words, language)):
            meant[-1].append(line.words)
        else:
            meant.append([line.words])
    whole = (_SEAMLESS.sub("", spelling.mended("\n".join(parts))) for parts in meant)
    return [_SPACES.sub(" ", line.replace("\n", " ")) for line in whole]


def _was_wrapped(line: _Line, following: _Line, width: int, margin: int) -> bool:
    if not _ALPHANUMERIC.search(line.words) or (
        not _ALPHANUMERIC.search(following.words) and len(following.words) > 4
    ):
        return False
    reach = _reach(line, following)
    if ends_sentence(line.words) and not _first_letter(following).islower():
        opens_paragraph = following.indent > margin + 1 and (line.indent == margin or reach <= width)
        return reach > 0.85 * width and not opens_paragraph
    if _first_letter(following).islower() and not line.indent and not following.indent:
        return reach > 0.6 * width  # a corrected paragraph is not always wrapped again
    return reach > 0.8 * width


def _names_chapter(line: str, language: str) -> bool:
    label = read_label(line, language)
    if not label or label.division not in (Division.PART, Division.CHAPTER):
        return False
    return not label.title and (line.isupper() or not ends_sentence(line))


def _line_ends_part_paragraphs(runs: Sequence[Sequence[str]]) -> bool:
    inner = [line for lines in runs for line in lines[:-1]]
    closed = [line for line in inner if ends_sentence(line)]
    long = sum(len(line) > _LONGEST_VERSE for line in closed)
    return len(runs) == 1 or 2 * long > len(runs) or (len(closed) >= max(len(runs), 0.7 * len(inner)))


def _paragraphs_by_line(lines: Sequence[str], language: str) -> Iterator[Sequence[str]]:
    """Each line is a paragraph, except for short lines that leave their sentence open: those are verse."""
    stanza: list[str] = []
    for line in [*lines, ""]:
        short = len(line) <= _LONGEST_VERSE and _ALPHANUMERIC.search(line) and not line.isupper()
        fits = short and not _is_label(line, language)
        if fits:
            stanza.append(line)
            if not ends_sentence(line):
                continue
        if len(stanza) > 2 or (len(stanza) == 2 and (stanza[0][-1] in ",;" or stanza[1][0].islower())):
            yield stanza
        else:
            yield from ([alone] for alone in stanza)
        stanza = []
        if line and not fits:
            yield [line]


def _heading_apart(lines: Sequence[str], language: str) -> Iterator[Sequence[str]]:
    """Parts a chapter's heading from a first paragraph that follows with no blank line."""
    prose = len(lines) > 1 and len(lines[-1]) > _LONGEST_VERSE and not lines[-1].isupper()
    if prose and len(lines) <= 3 and ends_sentence(lines[-1]) and _is_label(lines[0], language):
        yield from ([line] for line in lines)
    else:
        yield lines


def _is_label(line: str, language: str) -> bool:
    label = read_label(line, language) if len(line) <= _LONGEST_VERSE else None
    return label is not None and (not label.title or label.punctuated or label.division is Division.CHAPTER)
