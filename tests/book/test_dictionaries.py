import pytest

from workbench.book import dictionaries

listed = dictionaries.listed.__wrapped__  # as a new process finds it


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_later_run_reads_the_index_that_the_first_kept(cache):
    first = listed("en")
    later = listed("en")
    assert later is not first
    assert (later["mice"], later.get("xqzv"), len(later)) == ("mouse", None, len(first))


def test_a_damaged_index_is_made_again(cache):
    listed("en")
    [kept] = (cache / "dictionaries").iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(whole[:1000])
    assert listed("en")["mice"] == "mouse"
    assert kept.stat().st_size == len(whole)


def test_words_are_found_with_nowhere_to_keep_the_index(cache):
    cache.write_text("a file, where a folder should be")
    assert listed("en")["mice"] == "mouse"


def test_a_language_with_no_dictionary_has_no_words(cache):
    assert not listed("xx")
    assert not cache.exists()
