"""Files with one unit a line, held in little more memory than they take on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path
from typing import overload
from unicodedata import is_normalized

import numpy as np
from numpy.typing import NDArray

from workbench.book.structure import Original
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, format_of, read_original, reading
from workbench.formats.decoding import decode
from workbench.formats.plain_text.signatures import refuse_documents

_AT_ONCE = 10_000  # lines


class UnequalLinesError(CopiaError):
    """Files that should be line-parallel are not."""


@dataclass(frozen=True, slots=True, eq=False)
class Lines(Sequence[str]):
    """Only a line feed or a carriage return ends a line. Blank lines count."""

    data: bytes  # UTF-8
    starts: NDArray[np.intp]  # of each line, and of one more

    def __len__(self) -> int:
        return len(self.starts) - 1

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        wanted = range(len(self))[index]
        if isinstance(wanted, int):
            return self[wanted : wanted + 1][0]
        if wanted.step != 1 or not wanted:
            return [self[each] for each in wanted]
        text = self.data[self.starts[wanted.start] : self.starts[wanted.stop] - 1].decode()
        return list(map(str.strip, text.split("\n")))

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), _AT_ONCE):
            yield from self[start : start + _AT_ONCE]

    def filled(self) -> int:
        """How many lines there are up to the last that has any text."""
        return next((count for count in range(len(self), 0, -1) if self[count - 1]), 0)


def is_text(path: Path) -> bool:
    """Extensions that no format claims, such as .de or .hyp, count."""
    return format_of(path.name) in (PLAIN_TEXT, LINES, None)


def lines_of(original: Original) -> Lines:
    with reading(original):
        if not is_text(Path(original.name)):
            raise CopiaError(
                "only plain text is read line by line; to align a book with another, make a project with "
                "`copia new BOOK --reference FILE`."
            )
        refuse_documents(original.data)
        data = decode(original.data).encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    unended = [len(data) + 1] if data and not data.endswith(b"\n") else []
    return Lines(data, np.concatenate([np.array([0]), ends + 1, np.array(unended, np.intp)]))


def parallel_lines(paths: Sequence[Path]) -> list[Lines]:
    return evened([(path, lines_of(read_original(path))) for path in paths])


def evened(files: Sequence[tuple[Path, Lines]], otherwise: str = "") -> list[Lines]:
    """Of equal lengths. Blank lines after the last that any file fills are dropped."""
    longest, most = max(((path, lines.filled()) for path, lines in files), key=itemgetter(1))
    for path, lines in files:
        if len(lines) < most:
            count = lines.filled()
            raise UnequalLinesError(
                f"{path} has {count:,} line{'s' * (count != 1)} and {longest} has {most:,}; "
                f"give each file a line for each segment{otherwise}."
            )
    return [replace(lines, starts=lines.starts[: most + 1]) for _, lines in files]


def line_notes(files: Sequence[tuple[Path, Lines]], *, scored: bool) -> Iterator[str]:
    """What may skew the figures of evened files. `scored` is whether one of them is a reference."""
    for path, lines in files:
        if (filled := lines.filled()) < len(lines):
            yield f"{path.name} is blank after line {filled:,} of {len(lines):,}; check that none was lost."
        if scored and (found := sum(not is_normalized("NFC", line) for line in lines)):
            yield (
                f"{path.name} has decomposed accents in {found:,} of {len(lines):,} lines; as in sacrebleu, "
                "BLEU, chrF and TER do not match them with composed ones."
            )
