"""Text as the two columns that store it: its characters, and its marks as JSON."""

import json

from workbench.book.text import Mark, MarkKind, Text


def text_columns(text: Text) -> tuple[str, str]:
    marks = [[mark.kind, mark.start, mark.end, mark.ref, mark.origin] for mark in text.marks]
    return text.plain, json.dumps(marks, ensure_ascii=False) if marks else ""


def stored_text(plain: str, marks: str) -> Text:
    if not marks:
        return Text(plain)
    return Text(plain, tuple(Mark(MarkKind(kind), *rest) for kind, *rest in json.loads(marks)))
