"""Times every feature through the command line, the Python API and the window, and prints Markdown.

    python tests/benchmarks/everything.py [--sizes story,novel,ten] [--only export,api] [--cap WORDS]

sized_books.py says what the books are; all their German is a stand-in. Each figure is of one run. A command's
includes starting Python. Calls of one group share a process, so the first that needs a dictionary or a model
pays for loading it. Growth is the cost of a word in the largest book over that in the next largest: above 1,
a feature grows faster than the book. The status is 1 if a feature fails.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sized_books import SIZES

WAYS = {"cli": "Command line", "api": "Python API", "window": "Window"}
GROUPS = ("start", "import", "export", "align", "tailor", "measure", "compare", "desk", "typing")
_BOOKS = Path(__file__).parents[2] / "build" / "benchmark-books"
_TOO_QUICK = 0.05  # seconds, under which growth is noise


def rows(way, group, setting, *, first):
    """Each feature's name and cost. A capped one costs the same in any book, and is run on the `first`."""
    import features
    from timing import of_call

    if way == "window":
        import window_features

        yield from window_features.GROUPS.get(group, lambda _: ())(setting)
        return
    for feature in features.GROUPS.get(group, lambda _: ())(setting):
        capped = feature.capped and setting.share < 1
        name = f"{feature.name} (first {setting.cap:,} words)" if capped else feature.name
        if capped and not first:
            continue
        if way == "cli" and feature.command:
            # A process inherits its parent's peak, so a small one starts the command.
            command = [Path(sys.executable).with_name("copia"), *feature.command]
            yield name, json.loads(_run(Path(__file__).with_name("timing.py"), *command))
        elif way == "api" and feature.call:
            try:
                yield name, of_call(feature.call)
            except features.Missing as error:
                yield name, {"missing": str(error)}


def _run(script, *arguments):
    command = [sys.executable, script, *arguments]
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def _forget_tags(scratch):
    """A cache with the user's models and data, but with nothing tagged by an earlier run."""
    from workbench.paths import cache_folder

    (cache := Path(scratch, "cache")).mkdir()
    for held in cache_folder().absolute().glob("*"):
        if held.name != "tags":
            (cache / held.name).symlink_to(held)
    os.environ["COPIA_CACHE"] = str(cache)


def _child(options):
    from features import Setting

    way, group, size = options.child
    with tempfile.TemporaryDirectory() as scratch:
        if group in ("measure", "compare"):
            _forget_tags(scratch)
        if way == "window":
            os.environ["COPIA_DATA"] = scratch
            os.environ.setdefault("QT_QPA_PLATFORM", "xcb" if os.environ.get("DISPLAY") else "offscreen")
        setting = Setting(options.books / size, Path(scratch), size, options.cap, options.language_models)
        found = []
        for name, cost in rows(way, group, setting, first=size == options.sizes[0]):
            print(f"{way}, {size}: {name}: {_cell(cost)}", file=sys.stderr)
            found.append((name, cost))
        print(json.dumps(found))


def _cell(cost):
    if not cost or "missing" in cost:
        return "not run" if cost else ""
    seconds = [f"{cost[key]:.{3 if cost[key] < 0.1 else 2}f}" for key in ("wall", "cpu") if key in cost]
    return " / ".join([*seconds, *([f"{cost['memory']:,.0f}"] if "memory" in cost else [])])


def _growth(costs, words):
    sizes = sorted((size for size in costs if "cpu" in costs[size]), key=words.get)[-2:]
    if len(sizes) < 2 or costs[sizes[1]]["cpu"] < _TOO_QUICK:
        return ""
    less, more = sizes
    ratios = (costs[more][key] / costs[less][key] * words[less] / words[more] for key in ("cpu", "memory"))
    return " / ".join(f"{ratio:.2f}" for ratio in ratios)


def table(found, words):
    """`found` has each feature's cost by size, and `words` each size's."""
    heads = ["Wall s / CPU s / peak MB", *(f"{size.capitalize()}, {n:,} words" for size, n in words.items())]
    lines = [[*heads, "Growth in CPU / memory"], ["---"] * (len(heads) + 1)]
    lines += (
        [name, *(_cell(costs.get(size)) for size in words), _growth(costs, words)]
        for name, costs in found.items()
    )
    missing = {
        name: cost["missing"] for name, own in found.items() for cost in own.values() if "missing" in cost
    }
    notes = "".join(f"\n- {name}: {reason}" for name, reason in missing.items())
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + notes


def _some_of(names):
    def chosen(text):
        if unknown := set(text.split(",")) - set(names):
            raise argparse.ArgumentTypeError(f"no {', '.join(unknown)}; choose among {', '.join(names)}")
        return [name for name in names if name in text.split(",")]

    return chosen


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=_some_of(SIZES), default=list(SIZES), help=",".join(SIZES))
    parts = [*WAYS, *GROUPS]
    parser.add_argument("--only", type=_some_of(parts), default=[], help=f"among {', '.join(parts)}")
    parser.add_argument("--cap", type=int, default=2000, help="words for model-bound features; 0 for all")
    parser.add_argument("--books", type=Path, default=_BOOKS, help="where they are built on first use")
    parser.add_argument("--language-models", type=Path, help="for the perplexities: from `copia train lm`")
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return _child(options)
    words, failed = {}, []
    for size in options.sizes:
        if not (options.books / size).exists():
            _run(Path(__file__).with_name("sized_books.py"), options.books, size)
        words[size] = len((options.books / size / "source.lines").read_text(encoding="utf-8").split())
    for way in [each for each in WAYS if each in options.only] or WAYS:
        found = {}
        for group in [each for each in GROUPS if each in options.only] or GROUPS:
            for size in options.sizes:
                started = time.perf_counter()
                try:
                    for name, cost in json.loads(_run(__file__, *sys.argv[1:], "--child", way, group, size)):
                        found.setdefault(name, {})[size] = cost
                except subprocess.CalledProcessError:
                    failed.append(f"{way} {group} {size}")
                print(f"{way} {group} {size}: {time.perf_counter() - started:.0f} s in all", file=sys.stderr)
        if found:
            print(f"### {WAYS[way]}\n\n{table(found, words)}\n", flush=True)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
