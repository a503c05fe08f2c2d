import subprocess
import sys

import pytest

from workbench.book.text import Text
from workbench.engines.search import DIVERSE, TOP_K, TOP_P, Search
from workbench.engines.translator import Translator


@pytest.mark.parametrize("kind", [DIVERSE, TOP_K, TOP_P])
def test_the_papers_searches_translate_with_the_cached_model(t5, kind):
    [[candidates]] = Translator(t5, "en", "de").translate(
        [[Text("Her old dog slept in the garden.")]], Search(kind)
    )
    assert 1 < len(candidates) <= 5
    assert "Garten" in candidates[0].text.plain


@pytest.mark.usefixtures("t5")
def test_beam_search_does_not_load_the_torch_engine():
    script = """
import sys
from workbench.engines.decoders import Decoders
from workbench.engines.models import obtain
from workbench.engines.search import Search
from workbench.engines.vocabulary import Vocabulary
from workbench.progress import finish

model = finish(obtain("google-t5/t5-small", "en", "de"))
vocabulary = Vocabulary(model, "en", "de")
assert Decoders(model, vocabulary).decode([vocabulary.encode("Good morning.")], Search("beam"))[0]
assert "workbench.engines.neural" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
