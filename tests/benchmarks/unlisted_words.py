"""Lists the words of a language's novels that simplemma's dictionary lacks.

    python tests/benchmarks/unlisted_words.py ../shared/corpus fr > resources/languages/unlisted/fr.txt

A word must be in two works, which leaves out misprints and most foreign words; a translation
cannot vouch for an English one. One novel is held out, for tests/engines/test_shortlist.py.
"""

import sys
from collections import Counter
from pathlib import Path

import regex
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from workbench.formats import read_book

HELD_OUT = "une-vie"


def main():
    corpus, language = Path(sys.argv[1]), sys.argv[2]
    listed, english = map(DefaultDictionaryFactory().get_dictionary, (language, "en"))
    works = Counter()
    for path in [*corpus.glob(f"originals/{language}/*.txt"), *corpus.glob(f"pairs/*/*/{language}.txt")]:
        if path.stem != HELD_OUT:
            text = " ".join(segment.text.plain for segment in read_book(path, language).segments())
            found = set(regex.findall(r"\b\p{Ll}+\b", text))
            works.update(found if "originals" in path.parts else found - english.keys())
    print("\n".join(sorted(word for word, count in works.items() if count > 1 and word not in listed)))


if __name__ == "__main__":
    main()
