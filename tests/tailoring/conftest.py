import pytest

from workbench.book.candidate import Candidate
from workbench.book.text import Text
from workbench.tailoring.choice import Choice


@pytest.fixture(scope="session")
def choice():
    """Builds a segment's choice, with each candidate a little less likely than the one before."""

    def build(source, *texts):
        candidates = [Candidate(Text(text), -0.3 - rank / 50, 10) for rank, text in enumerate(texts)]
        return Choice(Text(source), candidates)

    return build
