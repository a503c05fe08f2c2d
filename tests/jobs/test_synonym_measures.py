import pytest

from workbench.errors import CopiaError
from workbench.jobs.synonyms import thesaurus_for
from workbench.metrics.synonyms import synonyms
from workbench.progress import finish

SOURCE = ["The boats were old.", "He saw a boat.", "She bought the boat."]
FLAT = ["Das Boot war alt.", "Er sah ein Boot.", "Sie kaufte das Boot."]
VARIED = ["Das Boot war alt.", "Er sah ein Schiff.", "Sie kaufte das Boot."]


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))


@pytest.mark.parametrize(
    "rows", ["boat,Boot\nboat,Schiff.\nold,alt\n", "English\tGerman\nBoat\tBoot; Schiff\n"]
)
def test_a_list_of_the_users_own_gives_worked_values(tmp_path, rows):
    (tmp_path / "mine.csv").write_text(rows, encoding="utf-8")
    thesaurus = finish(thesaurus_for(SOURCE, "en", "de", dictionary=tmp_path / "mine.csv"))
    found = synonyms(finish(thesaurus.spreads(VARIED)))
    assert (found.words, found.ptf, found.syn_ttr) == (1, pytest.approx(2 / 3), pytest.approx(2 / 3))
    assert found.cdu == pytest.approx(1 - 3 / 10**0.5)
    assert "de_core_news_sm-3.8" in thesaurus.signature and "mine.csv" in thesaurus.signature


def test_by_freedict_the_varied_translation_is_the_richer():
    thesaurus = finish(thesaurus_for(SOURCE, "en", "de"))
    flat, varied = (synonyms(finish(thesaurus.spreads(texts))) for texts in (FLAT, VARIED))
    assert varied.ptf < flat.ptf and varied.cdu < flat.cdu and varied.syn_ttr > flat.syn_ttr
    assert "1.9-fd1" in thesaurus.signature


def test_a_list_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "mine.csv").write_text("boat\n", encoding="utf-8")
    with pytest.raises(CopiaError, match=r"Cannot read mine\.csv"):
        finish(thesaurus_for(SOURCE, "en", "de", dictionary=tmp_path / "mine.csv"))
