"""Values as columns store them. Text takes two: its characters, and its marks as JSON."""

import json
from datetime import UTC, datetime

from workbench.book.text import Mark, MarkKind, Text

# A segment that has been split or merged keeps its rows, so that undoing that brings them back.
LIVE = "segment not in (select id from segments where retired)"


def text_columns(text: Text) -> tuple[str, str]:
    marks = [[mark.kind, mark.start, mark.end, mark.ref, mark.origin] for mark in text.marks]
    return text.plain, json.dumps(marks, ensure_ascii=False) if marks else ""


def stored_text(plain: str, marks: str) -> Text:
    if not marks:
        return Text(plain)
    return Text(plain, tuple(Mark(MarkKind(kind), *rest) for kind, *rest in json.loads(marks)))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
