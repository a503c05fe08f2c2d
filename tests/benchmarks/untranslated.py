"""The share of a translation's words that were left in the source language.

    python tests/benchmarks/untranslated.py book.jsonl --from en --to de

A word counts if it is in its source segment, is known in the source language and not in the target language,
and is not a name. A name is a word that the book capitalises in mid-sentence and never writes after "the".
The dictionaries list some stray foreign words, so the source's 100 commonest words count as foreign too,
unless `--shared` names them. This uses none of Copia's own checks.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import regex
import simplemma

WORD = regex.compile(r"\p{L}+")
GERMAN_TOO = "all also am an her in man oh so was will"


def left_words(segments, rendering, source, target, shared):
    """How often each word was left, and how many words the rendering has."""
    book = "\n".join(segment["source"] for segment in segments)
    names = set(regex.findall(r"(?<=[\p{Ll},] |\b\p{Lu}\p{Ll}{1,2}\. )\p{Lu}\p{Ll}+", book))
    names -= set(regex.findall(r"(?<=\b[Tt]he )\p{Lu}\p{Ll}+", book))
    counts = Counter(word for word in WORD.findall(book) if word.islower() and len(word) > 1)
    commonest = {word for word, _ in counts.most_common(100)} - set(shared)
    left, total = Counter(), 0
    for segment in segments:
        own = {word.lower() for word in WORD.findall(segment["source"]) if word.capitalize() not in names}
        for word in WORD.findall(segment.get(rendering) or ""):
            total += 1
            if len(word) < 2 or word.lower() not in own:
                continue
            foreign = simplemma.is_known(word, source) and not simplemma.is_known(word, target)
            if foreign or (word.islower() and word in commonest):
                left[word] += 1
    return left, total


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("export", type=Path, help="a JSONL export")
    parser.add_argument("--from", dest="source", default="en")
    parser.add_argument("--to", dest="target", default="de")
    parser.add_argument("--shared", default=GERMAN_TOO, help="common words that both languages have")
    options = parser.parse_args()
    with options.export.open(encoding="utf-8") as lines:
        segments = [json.loads(line) for line in lines]
    for rendering in ("plain", "tailored"):
        left, total = left_words(segments, rendering, options.source, options.target, options.shared.split())
        if total:
            commonest = ", ".join(f"{word} {count}" for word, count in left.most_common(12))
            print(f"{rendering}: {left.total()} of {total} words, {left.total() / total:.2%} ({commonest})")


if __name__ == "__main__":
    main()
