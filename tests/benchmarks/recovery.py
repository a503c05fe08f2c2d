"""How much of the gap to a human translation tailoring closes, and at what cost.

    python tests/benchmarks/recovery.py PROJECT...

Each project is translated and has a reference. Everything is measured over the reference's links.
"""

import sys
from pathlib import Path

import sacrebleu

from workbench.book.structure import PLAIN, REFERENCE, TAILORED
from workbench.jobs.desk.desk import open_desk
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.progress import finish


def main():
    for path in map(Path, sys.argv[1:]):
        desk = finish(open_desk(path))
        links = [link.sources for link in desk.alignments[REFERENCE].links if link.sources and link.targets]
        texts = {
            name: [" ".join(desk.renderings[name][s].plain for s in sources).strip() for sources in links]
            for name in (REFERENCE, PLAIN, TAILORED)
        }
        measured = [diversity(words("\n".join(lines))) for lines in texts.values()]
        print(desk.book.title)
        for key in ("mtld", "yule_i"):
            human, plain, tailored = (getattr(each, key) for each in measured)
            closed = (tailored - plain) / (human - plain)
            print(
                f"  {key}: human {human:.2f}, plain {plain:.2f}, tailored {tailored:.2f}, closed {closed:.0%}"
            )
        for metric in (sacrebleu.BLEU(), sacrebleu.CHRF()):
            plain, tailored = (metric.corpus_score(texts[n], [texts[REFERENCE]]) for n in (PLAIN, TAILORED))
            print(f"  {plain.name}: plain {plain.score:.2f}, tailored {tailored.score:.2f}")


if __name__ == "__main__":
    main()
