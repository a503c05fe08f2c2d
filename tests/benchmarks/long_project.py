"""David Copperfield with every column filled, for timing the window.

    python tests/benchmarks/long_project.py FOLDER

The source and the human translation (Dutch, aligned by Copia) are real. Running a model over 355,000 words is
too slow for a benchmark, so the machine's candidates and the draft are stand-ins: the human sentences with
some words exchanged. They have a translation's length and vocabulary, and say nothing of any model's quality.
"""

import random
import subprocess
import sys
from pathlib import Path

from workbench.book.candidate import Candidate, Flag
from workbench.book.structure import PLAIN, REFERENCE, TAILORED
from workbench.book.text import Text
from workbench.project.drafts import TYPED
from workbench.project.runs import Recipe
from workbench.project.store import open_project

PAIR = Path(__file__).parents[3] / "shared" / "corpus" / "pairs" / "en-nl" / "david-copperfield"
COPIA = Path(sys.executable).with_name("copia")
CANDIDATES = 5


def shares(project):
    """Each segment's share of its link's words. One that the translator left out keeps its own."""
    source, alignment = project.book().source(), project.alignments.get(REFERENCE)
    for link in alignment.links:
        words, count = alignment.text_of(link).plain.split(), len(link.sources)
        for index, segment in enumerate(link.sources):
            share = words[index * len(words) // count : (index + 1) * len(words) // count]
            yield segment, share or source[segment].plain.split()


def fill(project, own, count=CANDIDATES, *, local=False):
    """From each segment's `own` words. `local` candidates differ from the first in one word, as forks do."""
    chance = random.Random(0)
    stock = [word for words in own.values() for word in words if word.isalpha() and word.islower()]

    def varied(words):
        return Text(" ".join(chance.choice(stock) if chance.random() < 0.1 else word for word in words))

    def forked(words):
        yield Text(" ".join(words))
        for place in chance.choices(range(len(words)), k=count - 1):
            yield Text(" ".join([*words[:place], chance.choice(stock), *words[place + 1 :]]))

    def offered(words):
        flags = (Flag.COPIED,) if chance.random() < 0.03 else ()
        texts = dict.fromkeys(forked(varied(words).plain.split()) if local else map(varied, [words] * count))
        return [Candidate(text, -0.3 - rank / 50, len(words), flags) for rank, text in enumerate(texts)]

    candidates = {segment: offered(words) for segment, words in own.items()}
    run = project.runs.add(PLAIN, Recipe("stand-in", "", "beam", count, 0))
    project.runs.use(run)
    project.candidates.add(run, candidates)
    project.renderings.replace(
        TAILORED, run, {s: chance.choice(found).text for s, found in candidates.items()}
    )
    for segment, words in own.items():
        project.drafts.write(segment, varied(words), TYPED, confirmed=chance.random() < 0.5)


def long_project(folder):
    """Built on first use, and kept in the folder."""
    aligned, full = folder / "david-copperfield-nl.copia", folder / "full.copia"
    if not aligned.exists():
        folder.mkdir(parents=True, exist_ok=True)
        options = ["--from", "en", "--to", "nl", "--reference", PAIR / "nl.txt", "-o", aligned]
        subprocess.run([COPIA, "new", PAIR / "en.txt", *options], check=True)
    if not full.exists():
        partial = folder / "filling.copia"
        partial.unlink(missing_ok=True)
        with open_project(aligned) as project:
            project.copy_to(partial)
        with open_project(partial) as project, project.transaction():
            fill(project, dict(shares(project)))
        partial.rename(full)
    return full


if __name__ == "__main__":
    print(long_project(Path(sys.argv[1])))
