"""Cut 15,000 words from each whole English-German and English-French novel, with its human translation.

    python tests/benchmarks/proof/excerpts.py ../shared/corpus --cache DIR [--part 2]

Each excerpt is a project with a reference, and a JSON file of its segments and two-sided links.
"""

import argparse
import csv
import json
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from workbench.align.aligner import Prose, align
from workbench.book.headings import Division, read_label
from workbench.book.link import Alignment, Link
from workbench.book.structure import REFERENCE, Chapter, Segment
from workbench.book.text import fitted
from workbench.formats import book_from, read_original
from workbench.jobs.counterparts import import_recipe
from workbench.progress import finish
from workbench.project.store import create_project

PAIRS = ("en-de", "en-fr")
WORDS = 15_000
SHORTEST_CHAPTER = 600  # words; anything shorter at the front is a title page or a dedication
RUN_ON = 300  # source words aligned past each cut, so that no link at a cut is forced
DRIFT = 0.12  # how far a translation may be from where the books' lengths put it


@dataclass(frozen=True)
class Excerpt:
    """As its JSON file has it. A link's segments are indices into `segments`."""

    path: Path  # of the project
    source_language: str
    target_language: str
    work: str
    paragraphs: list[list[str]]
    links: list[dict]

    @classmethod
    def read(cls, path):
        held = json.loads(Path(path).with_suffix(".json").read_text(encoding="utf-8"))
        return cls(Path(path).with_suffix(".copia"), **held)

    @property
    def segments(self):
        return [segment for paragraph in self.paragraphs for segment in paragraph]

    @property
    def references(self):
        return [link["reference"] for link in self.links]

    def linked(self, texts):
        """One text a segment as one text a link."""
        if len(texts) != len(self.segments):
            raise ValueError(f"{self.path.stem} has {len(self.segments)} segments, not {len(texts)}")
        return [" ".join(texts[k] for k in link["segments"]).strip() for link in self.links]


def words_in(paragraphs):
    return sum(len(segment.text.plain.split()) for paragraph in paragraphs for segment in paragraph.segments)


def story(book):
    """The book from its first chapter on, without the transcribers' stand-ins for pictures."""

    def is_chapter(chapter):
        label = read_label(chapter.title, book.language)
        front = label and label.division in (Division.SECTION, Division.CONTENTS, Division.PART)
        return chapter.title and not front and words_in(chapter.paragraphs) >= SHORTEST_CHAPTER

    first = next(index for index, chapter in enumerate(book.chapters) if is_chapter(chapter))
    chapters = (
        replace(
            c, paragraphs=tuple(p for p in c.paragraphs if not p.text().plain.startswith("[Illustration"))
        )
        for c in book.chapters[first:]
    )
    return replace(book, chapters=tuple(chapters), asides=())


def cut(book, start, end):
    """The paragraphs that begin between two counts of words."""
    chapters, at = [], 0
    for chapter in book.chapters:
        kept = []
        for paragraph in chapter.paragraphs:
            if start <= at < end:
                kept.append(paragraph)
            at += words_in([paragraph])
        if kept:
            chapters.append(replace(chapter, paragraphs=tuple(kept)))
    return replace(book, chapters=tuple(chapters))


def renumbered(book):
    """With ids from 1, as a book that is read from a file has them."""
    paragraph_ids, segment_ids = count(1), count(1)

    def anew(paragraph):
        segments = tuple(replace(segment, id=next(segment_ids)) for segment in paragraph.segments)
        return replace(paragraph, id=next(paragraph_ids), segments=segments)

    chapters = (Chapter(n, c.title, tuple(map(anew, c.paragraphs))) for n, c in enumerate(book.chapters, 1))
    return replace(book, chapters=tuple(chapters))


def linked(*books):
    """Links by words and lengths. The encoder would take thirty times as long, to change few of them."""
    texts = (
        Prose(
            [segment.text.plain for segment in book.segments()],
            [segment is p.segments[-1] for p in book.paragraphs() for segment in p.segments],
        )
        for book in books
    )
    ours, theirs = (list(book.source()) for book in books)
    return [
        Link(tuple(ours[k] for k in link.sources), tuple(theirs[k] for k in link.targets), link.confidence)
        for link in finish(align(*texts, None))
    ]


def aligned_part(source, human, part):
    """The source's nth excerpt, and as much of the translation as answers to it."""
    start, end = (part - 1) * WORDS, part * WORDS
    ratio = words_in(human.paragraphs()) / words_in(source.paragraphs())
    near = cut(human, (start - RUN_ON) * ratio * (1 - DRIFT), (end + RUN_ON) * ratio * (1 + DRIFT))
    links = linked(cut(source, start - RUN_ON, end + RUN_ON), near)
    excerpt = cut(source, start, end)
    ids = {segment.id: number for number, segment in enumerate(excerpt.segments(), 1)}
    inside = [index for index, link in enumerate(links) if any(k in ids for k in link.sources)]
    kept = []
    for link in links[inside[0] : inside[-1] + 1]:
        sources = tuple(ids[k] for k in link.sources if k in ids)
        whole = len(sources) == len(link.sources)
        kept.append(replace(link, sources=sources, targets=link.targets if whole else ()))
    used = {k for link in kept for k in link.targets}
    sentences = {
        s.id: Segment(s.id, fitted(s.text), " " if s is paragraph.segments[-1] else s.gap)
        for paragraph in near.paragraphs()
        for s in paragraph.segments
        if s.id in used
    }
    return renumbered(excerpt), Alignment(sentences, kept)


def make(folder, path, part):
    languages = folder.parent.name.split("-")
    files = [read_original(folder / f"{code}.txt") for code in languages]
    book, alignment = aligned_part(
        *(story(book_from(*each)) for each in zip(files, languages, strict=True)), part
    )

    def write(project):
        project.runs.add(REFERENCE, import_recipe(files[1]))
        project.alignments.store(REFERENCE, alignment)

    held = {
        "source_language": languages[0],
        "target_language": languages[1],
        "work": folder.name.removesuffix("-second-translation"),
        "paragraphs": [[s.text.plain for s in paragraph.segments] for paragraph in book.paragraphs()],
        "links": [
            {"segments": [k - 1 for k in link.sources], "reference": alignment.text_of(link).plain}
            for link in alignment.links
            if link.sources and link.targets
        ],
    }
    path.with_suffix(".json").write_text(json.dumps(held, ensure_ascii=False), encoding="utf-8")
    create_project(path, book, files[0], languages[1], [write])


def excerpts(corpus, cache, part=1):
    """Every excerpt, each made where the cache lacks it. Later parts have folders of their own in it."""
    cache = cache if part == 1 else cache / f"part-{part}"
    cache.mkdir(parents=True, exist_ok=True)
    with (corpus / "PAIRS.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        if row["status"] == "whole" and row["pair"] in PAIRS:
            path = cache / f"{row['pair']}-{row['slug']}.copia"
            if not path.exists():
                make(corpus / "pairs" / row["pair"] / row["slug"], path, part)
            yield Excerpt.read(path)


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cache", type=Path, required=True, help="a folder for excerpts and candidates")
    parser.add_argument("--part", type=int, default=1, help="2 for the second 15,000 words of each book")
    return parser


def main():
    asked = arguments(__doc__).parse_args()
    for excerpt in excerpts(asked.corpus, asked.cache, asked.part):
        sources = excerpt.linked(excerpt.segments)
        whole, linked, human = (
            len(" ".join(texts).split()) for texts in (excerpt.segments, sources, excerpt.references)
        )
        print(f"{excerpt.path.stem}: {whole:,} words, {linked:,} linked to {human:,}", flush=True)
        for end in (0, -1):
            print(f"  {sources[end][:50]!r} = {excerpt.references[end][:50]!r}")


if __name__ == "__main__":
    main()
