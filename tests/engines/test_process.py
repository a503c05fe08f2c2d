import pytest

from workbench.book.text import Text
from workbench.engines.process import ModelProcess
from workbench.engines.search import Search
from workbench.errors import CopiaError


def test_a_model_process_that_dies_fails_its_requests_with_a_sentence(t5):
    with ModelProcess(t5, "en", "de") as process:
        [[candidates]] = process.translate([[Text("The house is old.")]], Search()).result()
        assert "Haus" in candidates[0].text.plain
        process._child.kill()
        with pytest.raises(CopiaError, match="stopped unexpectedly"):
            process.translate([[Text("The garden is wild.")]], Search()).result()
