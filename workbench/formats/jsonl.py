"""JSON Lines for researchers: one object a segment, with every rendering and candidate."""

import json

from workbench.formats.edition import Edition

OWN_KEYS = ("id", "paragraph", "chapter", "candidates", "flags")  # so no rendering may have these names


def write(edition: Edition) -> bytes:
    lines = []
    for chapter in edition.book.chapters:
        for paragraph in chapter.paragraphs:
            for segment in paragraph.segments:
                record = {
                    "id": segment.id,
                    "paragraph": paragraph.id,
                    "chapter": chapter.id,
                    **{
                        name: texts[segment.id].plain if segment.id in texts else None
                        for name, texts in edition.renderings.items()
                    },
                    "candidates": [
                        {
                            "text": candidate.text.plain,
                            "score": candidate.score,
                            "original": edition.original_text.get(candidate.text.plain),
                            "flags": candidate.flags,
                        }
                        for candidate in edition.candidates.get(segment.id, ())
                    ],
                    "flags": edition.flags.get(segment.id, ()),
                }
                lines.append(json.dumps(record, ensure_ascii=False) + "\n")
    # JSON allows these three unescaped, but many readers end a line at them.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return "".join(lines).translate(breaks).encode()
