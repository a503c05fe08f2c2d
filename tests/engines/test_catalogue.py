import pytest

from workbench.book.languages import language_names
from workbench.engines import catalogue


def names(source, target):
    return [entry.name.partition("/")[2] for entry in catalogue.entries_for(source, target)]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("en", "fr", ["opus-mt-tc-big-en-fr", "opus-mt-en-fr", "m2m100_418M", "t5-small"]),
        ("en", "de", ["opus-mt-en-de", "m2m100_418M", "t5-small"]),
        ("nl", "en", ["opus-mt-nl-en", "m2m100_418M"]),
        ("is", "ja", ["m2m100_418M"]),
        ("eo", "nl", []),
        ("de", "de", []),
    ],
)
def test_a_pairs_models_come_in_order_of_merit(source, target, expected):
    assert names(source, target) == expected


def test_every_entry_is_listed_once_with_languages_that_copia_knows():
    entries = catalogue.entries()
    assert len({entry.name for entry in entries}) == len(entries)
    assert {code for entry in entries for code in entry.sources + entry.targets} <= language_names().keys()


def test_every_target_of_a_multilingual_opus_model_has_a_tag():
    multilingual = [entry for entry in catalogue.entries() if "opus" in entry.name and len(entry.targets) > 1]
    assert multilingual
    assert all(len(catalogue.opus_codes(code)) > 1 for entry in multilingual for code in entry.targets)


@pytest.mark.parametrize(
    "typed", ["Helsinki-NLP/opus-mt-en-nl", "helsinki-nlp/OPUS-MT-EN-NL", "opus-mt-en-nl"]
)
def test_a_name_is_found_in_any_case_and_without_its_publisher(typed):
    assert catalogue.entry_named(typed).name == "Helsinki-NLP/opus-mt-en-nl"


def test_another_publishers_model_of_the_same_name_is_not_the_catalogues():
    assert catalogue.entry_named("elsewhere/opus-mt-en-nl") is None
