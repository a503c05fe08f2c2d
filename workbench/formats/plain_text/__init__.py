"""Plain text as people have it, and as Copia writes it."""

from workbench.book.manuscript import Block, Manuscript
from workbench.book.structure import ParagraphKind
from workbench.formats.decoding import decode_book
from workbench.formats.edition import Edition
from workbench.formats.gutenberg import find_frame
from workbench.formats.notes import NoteNumbers, versions
from workbench.formats.plain_text.chapters import heading_levels, opens_with_title, under_title
from workbench.formats.plain_text.emphasis import closed_by_paragraph, read_emphasis, write_marks
from workbench.formats.plain_text.layout import find_passages, is_verse, single_spaced
from workbench.formats.plain_text.signatures import refuse_documents


def read(data: bytes, language: str) -> Manuscript:
    refuse_documents(data)
    text = single_spaced(decode_book(data))
    frame = find_frame(text)
    passages = find_passages(text[frame.start : frame.end], language)
    levels = heading_levels(passages, language)
    titled = not frame.title and opens_with_title(passages, levels, language)
    levels = under_title(levels) if titled else levels
    blocks = []
    for index, typed in enumerate(closed_by_paragraph([passage.text for passage in passages])):
        kind = ParagraphKind.VERSE if is_verse(typed) else ParagraphKind.PROSE
        marked = read_emphasis(typed, language)
        blocks.append(Block(ParagraphKind.HEADING if index in levels else kind, marked, levels.get(index, 0)))
    title = blocks[0].text.plain if titled else frame.title
    return Manuscript(blocks, title, frame.author, frame.language, frame.asides)


def write(edition: Edition) -> bytes:
    from workbench.formats.markdown.writer import item_markers  # Markdown's reader builds on this package

    markers = item_markers(edition)
    numbers = NoteNumbers(edition)
    written = []
    open_note = 0
    for paragraph in edition.book.paragraphs():
        note = numbers.of_body(paragraph) if paragraph.kind is ParagraphKind.NOTE else 0
        label = f"[{note}] " if note not in (0, open_note) else ""
        label += markers.get(paragraph.id, "")
        for text in versions(paragraph, edition):
            # A blank line would end the paragraph.
            if lines := [line.rstrip() for line in write_marks(text, numbers).splitlines() if line.strip()]:
                written.append(label + "\n".join(lines))
                label, open_note = "", note
    return ("\n\n".join(written) + "\n").encode()
