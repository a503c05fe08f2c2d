"""A short story, a novel and ten novels joined, each as a project with every column filled.

    python tests/benchmarks/sized_books.py FOLDER story|novel|ten

The English is real. Every German text is a stand-in, since no long book is translated or aligned for a
benchmark: each sentence takes the next words of a human translation, as many as it has itself, and its
candidates differ from that in one word each. They say nothing of any model's quality.
"""

import shutil
import sys
from itertools import cycle, islice
from pathlib import Path

PAIRS = Path(__file__).parents[3] / "shared" / "corpus" / "pairs"
_IN_GERMAN = [
    "dorian-gray",
    "alice-in-wonderland",
    "christmas-carol",
    "tom-sawyer",
    "huckleberry-finn",
    "oliver-twist",
    "tale-of-two-cities",
    "puddnhead-wilson",
]
# Each size's books, and the share of their text that is taken.
SIZES = {
    "story": (["en-de/christmas-carol"], 0.18),
    "novel": (["en-de/dorian-gray"], 1),
    "ten": (
        [*(f"en-de/{name}" for name in _IN_GERMAN), "en-fr/jungle-book", "en-fr/three-men-on-the-bummel"],
        1,
    ),
}
_CANDIDATES = 7


def joined(size, language, share=1):
    """Whole paragraphs from the start of those of the size's books that exist in a language."""
    from workbench.formats.decoding import decode

    names, taken = SIZES[size]
    paths = (PAIRS / name / f"{language}.txt" for name in names)
    text = "\n\n".join(decode(path.read_bytes()) for path in paths if path.exists()) + "\n\n"
    return text[: text.index("\n\n", int((len(text) - 2) * taken * share))] + "\n"


def build(folder, size):
    from long_project import fill

    from workbench.book.structure import REFERENCE
    from workbench.book.text import Text
    from workbench.jobs.new import new_project
    from workbench.progress import finish
    from workbench.project.store import open_project

    partial = folder.with_name(f"{size}-partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    (partial / "book.txt").write_text(joined(size, "en"), encoding="utf-8")
    finish(new_project(partial / "book.txt", partial / "book.copia", "en", "de"))
    german = cycle(joined(size, "de").split())
    with open_project(partial / "book.copia") as project, project.transaction():
        source = project.book().source()
        own = {s: list(islice(german, len(text.plain.split()) or 1)) for s, text in source.items()}
        fill(project, own, _CANDIDATES, local=True)
        reference = {segment: Text(" ".join(words)) for segment, words in own.items()}
        project.renderings.replace(REFERENCE, None, reference)
        columns = {"source": source, "reference": reference, "machine": project.renderings.get("tailored")}
    for name, texts in columns.items():
        lines = (" ".join(texts[segment].plain.split()) + "\n" for segment in source)
        (partial / f"{name}.lines").write_text("".join(lines), encoding="utf-8")
    partial.rename(folder)


if __name__ == "__main__":
    build(Path(sys.argv[1], sys.argv[2]), sys.argv[2])
