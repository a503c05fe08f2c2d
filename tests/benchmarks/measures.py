"""Speed and memory, by CPU time: `python tests/benchmarks/measures.py [novel] [lines] [scores]`."""

import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from timing import of_command

from workbench.jobs.measuring import Sample, measured
from workbench.progress import finish

NOVEL = Path(__file__).parents[3] / "shared/corpus/pairs/en-nl/david-copperfield/en.txt"
SPEED_UP, MOST_MEMORY, MOST_GROWTH = 3, 2000, 1.3  # times, MB, and times the cost of a line in the short file


def novel():
    from lexicalrichness import LexicalRichness

    text = NOVEL.read_text(encoding="utf-8")

    def theirs():
        richness = LexicalRichness(text)
        return richness.ttr, richness.yulei, richness.yulek, richness.mtld(threshold=0.72)

    def ours():
        return finish(measured(Sample("novel", "en", text.split("\n\n"))))

    times = {theirs: [], ours: []}
    for work in [theirs, ours] * 5:
        start = time.process_time()
        work()
        times[work].append(time.process_time() - start)
    slow, quick = map(min, times.values())
    print(f"LexicalRichness {slow * 1000:.0f} ms, Copia {quick * 1000:.0f} ms: {slow / quick:.1f} times")
    return slow / quick >= SPEED_UP


def streamed(sizes, *, scores):
    words = NOVEL.read_text(encoding="utf-8").split()
    sentences = [" ".join(words[start : start + 20]) for start in range(0, len(words), 20)]
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lines.txt")
        options = ["--reference", path, "--measures", "bleu,chrf"] if scores else ["--lines"]
        for size in sizes:
            with path.open("w", encoding="utf-8") as file:
                # The number keeps sacrebleu from finding a line in its cache.
                file.writelines(f"{line} {n}\n" for n, line in enumerate(islice(cycle(sentences), size)))
            command = [Path(sys.executable).with_name("copia"), "measure", path, *options]
            cost = of_command(command)
            seconds, memory = cost["cpu"], cost["memory"]
            print(f"{size:,} lines: {seconds:.1f} s, {memory:,.0f} MB", flush=True)
            if memory >= MOST_MEMORY:
                return False
            costs.append(seconds / size)
    return costs[-1] <= MOST_GROWTH * costs[0]


PARTS = {
    "novel": novel,
    "lines": lambda: streamed([250_000, 1_000_000], scores=False),
    "scores": lambda: streamed([3_000, 12_000], scores=True),
}

if __name__ == "__main__":
    missed = [name for name in sys.argv[1:] or PARTS if not PARTS[name]()]
    sys.exit(f"Over budget: {', '.join(missed)}" if missed else 0)
