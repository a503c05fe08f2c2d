"""Print 40 of a book's sentences that say "you", in a given form of address, for their grammar to be judged.

python tests/benchmarks/address.py BOOK TARGET FORM
"""

import random
import sys
from pathlib import Path

from workbench.book.address import Address, pronouns
from workbench.engines.addressing import addressing_translator
from workbench.engines.models import obtain
from workbench.engines.search import BEAM, Search
from workbench.engines.translator import Translator
from workbench.jobs.new import submit
from workbench.progress import finish


def main(path, target, form):
    book, reader = finish(submit(path, "en", target)).book, pronouns("en", target)
    texts = [
        s.text for s in book.segments() if reader.says_you(s.text.plain) and 30 < len(s.text.plain) < 130
    ]
    paragraphs = [[text] for text in random.Random(1).sample(texts, 40)]
    model = finish(obtain("google-t5/t5-small", "en", target))
    translators = Translator(model, "en", target), addressing_translator(model, "en", target, form)
    own, asked = (translator.translate(paragraphs, Search(BEAM, 5)) for translator in translators)
    before = after = 0
    for [source], [first], [second] in zip(paragraphs, own, asked, strict=True):
        offered = [each for each in (*first, *second) if each.sound or set(each.flags) <= set(first[0].flags)]
        apt = [each for each in offered if reader.forms(source.plain, each.text.plain) == {form}]
        before += first[0] in apt
        after += bool(apt)
        print("+" if apt else "-", source.plain, "\n ", (apt or first)[0].text.plain)
    print(f"{form}: {before} of 40 by themselves, {after} when it is set")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Address(sys.argv[3]))
