"""JSON Lines for researchers: one object a segment, with every rendering and candidate."""

import json

from workbench.book.candidate import combination
from workbench.book.structure import TAILORED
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
                    "candidates": _candidates(edition, segment.id),
                    "flags": edition.flags.get(segment.id, ()),
                }
                lines.append(json.dumps(record, ensure_ascii=False).encode() + b"\n")
    # JSON allows these three unescaped, but many readers end a line at them.
    data = b"".join(lines)
    for code in (0x85, 0x2028, 0x2029):
        data = data.replace(chr(code).encode(), b"\\u%04x" % code)
    return data


def _candidates(edition: Edition, segment: int) -> list[dict[str, object]]:
    stored = edition.candidates.get(segment, ())
    combined = combination(edition.renderings.get(TAILORED, {}).get(segment), stored)
    return [
        {
            "text": candidate.text.plain,
            "score": None if candidate is combined else candidate.score,
            "original": edition.original_text.get(candidate.text.plain),
            "flags": candidate.flags,
            "combined": candidate is combined,
        }
        for candidate in ([*stored, combined] if combined else stored)
    ]
