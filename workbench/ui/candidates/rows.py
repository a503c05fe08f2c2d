"""What is said of a candidate, and how one is set in type."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout

from workbench.book.candidate import Candidate, Flag
from workbench.jobs.gauges import GAUGES
from workbench.metrics.lexical import Diversity
from workbench.ui.editor.lettering import direction, flow, line_step, one_paragraph, qt_length, style_of
from workbench.ui.theme import ink

Span = tuple[int, int]

FIGURES = ("Original", "Model", *(gauge.name for gauge in GAUGES[:2]))  # those that have a column

_FORESEEN = "Another wording; Ctrl+R keeps it"
_WARNINGS = {
    Flag.COPIED: "words left untranslated",
    Flag.LOOP: "repeats itself",
    Flag.OMISSION: "may leave something out",
    Flag.ADDITION: "may add something",
    Flag.LOST_NAME: "a name is missing",
    Flag.LOST_NUMBER: "a number is missing",
    Flag.UNKNOWN_TOKEN: "a character is missing",
    Flag.UNPLACED_MARK: "check its italics or notes",
}


@dataclass(frozen=True, slots=True)
class Row:
    candidate: Candidate
    differences: Sequence[Span] = ()
    chosen: bool = False
    pinned: bool = False
    reason: str = ""
    effects: Sequence[str] = ()  # on each gauge
    original: float | None = None  # the probability that it is original text
    number: int | None = None  # the one that picks it
    combined: bool = False  # a tailored text that is no candidate, and so has no score
    foreseen: bool = False  # fetched ahead, and no part of the project until it is picked or kept

    @property
    def ruled_out(self) -> bool:
        return self.reason.startswith("Ruled out")

    @property
    def verdict(self) -> str:
        if self.foreseen:
            return _FORESEEN
        if self.combined:
            return f"{self.standing or 'Chosen earlier'}. {self.reason or 'None of the candidates alone'}"
        return self.standing if self.pinned else self.reason or self.standing

    @property
    def warning(self) -> str:
        return ", ".join(_WARNINGS[flag] for flag in self.candidate.flags)

    @property
    def standing(self) -> str:
        return "Your pick, pinned" if self.pinned else "Chosen" if self.chosen else ""

    @property
    def figures(self) -> Sequence[str]:
        original = "" if self.original is None else f"{self.original:.2f}"
        score = "" if self.combined else f"{self.candidate.score:.2f}".replace("-", "−")
        return (original, score, *self.effects)

    def remarks(self) -> list[str]:
        """All but the text, a line each, for a tooltip or a screen reader."""
        effects = (
            f"{gauge.name} {shift}" for gauge, shift in zip(GAUGES, self.effects, strict=False) if shift
        )
        probability, model = self.figures[:2]
        original = probability and f"Original-text probability {probability}"
        score = model and f"Model score {model}; the nearer to 0, the likelier"
        lines = (
            self.standing,
            self.warning,
            _FORESEEN if self.foreseen else self.reason,
            original,
            score,
            ", ".join(effects),
        )
        return [line for line in lines if line]


def effects(now: Diversity, after: Diversity) -> list[str]:
    """How far each gauge would move. One sentence moves a book little, so there are two more digits."""
    shifts = []
    for gauge in GAUGES:
        old, new = gauge.of(now), gauge.of(after)
        shift = 0 if old is None or new is None else round(new - old, gauge.digits + 2)
        shifts.append(f"{shift:+.{gauge.digits + 2}f}".replace("-", "−") if shift else "")
    return shifts


def styled(plain: str, span: Span, style: QTextCharFormat) -> QTextLayout.FormatRange:
    found = QTextLayout.FormatRange()
    found.start, found.length = qt_length(plain[: span[0]]), qt_length(plain[slice(*span)])
    found.format = style
    return found


def set_in_type(row: Row, font: QFont, width: float) -> QTextLayout:
    text, wash = row.candidate.text, QTextCharFormat()
    wash.setBackground(ink("differs"))
    formats = [styled(text.plain, (mark.start, mark.end), style_of([mark.kind])) for mark in text.marks]
    layout = QTextLayout(one_paragraph(text.plain), font)
    layout.setTextOption(flow(direction(text.plain)))
    layout.setFormats([*formats, *(styled(text.plain, span, wash) for span in row.differences)])
    layout.setCacheEnabled(True)
    step = line_step(font)
    top = (step - QFontMetricsF(font).height()) / 2
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top + step * line.lineNumber()))
    layout.endLayout()
    return layout
