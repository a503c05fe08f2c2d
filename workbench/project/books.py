"""The source book in the store."""

import json
from collections import defaultdict
from collections.abc import Sequence

from sqlite_utils import Database

from workbench.book.structure import Aside, Book, Chapter, Paragraph, ParagraphKind, Segment
from workbench.project.columns import stored_text, text_columns


def store_book(db: Database, book: Book, target_language: str) -> None:
    db.execute(
        "insert into book (title, author, source_language, target_language, identity) "
        "values (?, ?, ?, ?, hex(randomblob(16)))",
        (book.title, book.author, book.language, target_language),
    )
    many = db.conn.executemany
    many("insert into asides (label, text) values (?, ?)", [(a.label, a.text) for a in book.asides])
    many("insert into chapters values (?, ?)", [(chapter.id, chapter.title) for chapter in book.chapters])
    many(
        "insert into paragraphs values (?, ?, ?, ?, ?)",
        [
            (p.id, chapter.id, p.kind, p.level, p.origin)
            for chapter in book.chapters
            for p in chapter.paragraphs
        ],
    )
    many(
        "insert into segments (id, paragraph, position, text, marks, gap) values (?, ?, ?, ?, ?, ?)",
        [
            (segment.id, paragraph.id, position, *text_columns(segment.text), segment.gap)
            for paragraph in book.paragraphs()
            for position, segment in enumerate(paragraph.segments)
        ],
    )


def load_book(db: Database) -> Book:
    segments = defaultdict(list)
    for number, paragraph, plain, marks, gap in db.execute(
        "select id, paragraph, text, marks, gap from segments where not retired order by paragraph, position"
    ):
        segments[paragraph].append(Segment(number, stored_text(plain, marks), gap))
    paragraphs = defaultdict(list)
    for number, chapter, kind, level, origin in db.execute("select * from paragraphs order by id"):
        paragraphs[chapter].append(
            Paragraph(number, ParagraphKind(kind), tuple(segments[number]), level, origin)
        )
    chapters = tuple(
        Chapter(number, title, tuple(paragraphs[number]))
        for number, title in db.execute("select id, title from chapters order by id")
    )
    asides = tuple(Aside(*row) for row in db.execute("select label, text from asides order by id"))
    title, author, language = db.execute("select title, author, source_language from book").fetchone()
    return Book(title, author, language, chapters, asides)


def resegment(db: Database, paragraph: int, segments: Sequence[Segment]) -> None:
    """Give a paragraph other segments. New ones remember those whose place they take."""
    held = db.execute("select id from segments where paragraph = ? and not retired", (paragraph,))
    parents = json.dumps(sorted({number for (number,) in held} - {segment.id for segment in segments}))
    db.execute("update segments set retired = 1 where paragraph = ?", (paragraph,))
    db.conn.executemany(
        "insert into segments (id, paragraph, position, text, marks, gap, parents) "
        "values (?, ?, ?, ?, ?, ?, ?) "
        "on conflict (id) do update set position = excluded.position, retired = 0",
        [
            (s.id, paragraph, position, *text_columns(s.text), s.gap, parents)
            for position, s in enumerate(segments)
        ],
    )
