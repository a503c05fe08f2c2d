"""Rebuild resources/synonyms/counts.json: how often novels first written in a language use its listed words.

Run as: python tests/benchmarks/synonym_counts.py ../shared/corpus
"""

import json
import sys
from collections import Counter
from pathlib import Path

from workbench.book.synonyms import COUNTS, synonyms
from workbench.formats.decoding import decode
from workbench.metrics.tokens import words


def counts(folder):
    used = Counter(word for path in folder.glob("*.txt") for word in words(decode(path.read_bytes())))
    listed = {word for form in synonyms(folder.name).forms() for word in words(form)}
    # An elided word is one token with the next, which may be any; these are the ones that novels have.
    elided = {word for word in used if word.rpartition("'")[2] in listed}
    return {word: used[word] for word in sorted(listed | elided) if used[word]}


if __name__ == "__main__":
    folders = sorted(Path(sys.argv[1], "originals").iterdir())
    table = {folder.name: counts(folder) for folder in folders}
    COUNTS.write_text(json.dumps(table, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")
