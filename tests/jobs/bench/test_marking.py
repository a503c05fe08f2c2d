import pytest

from workbench.jobs.bench.marking import spans_of
from workbench.jobs.bench.sentences import Find, side_by_side
from workbench.jobs.comparing import Passage


@pytest.mark.parametrize(
    ("text", "wanted", "found"),
    [
        ("Die STRASSE, die Straße.", {"strasse"}, ["STRASSE", "Straße"]),
        ("Don’t, don", {"don't"}, ["Don’t"]),
        ("L'homme et les hommes", {"homme"}, ["homme"]),
        ("cafe\u0301 au lait", {"café"}, ["cafe\u0301"]),
        ("anything", set(), []),
    ],
)
def test_words_are_found_as_they_are_written(text, wanted, found):
    assert [text[start:end] for start, end in spans_of(text, frozenset(wanted))] == found


def test_a_huge_unit_is_cut_to_the_part_with_its_word():
    passage = Passage("book", 0, "line 1", (), {"mine": "Wasser " * 20_000 + "Insel" + " Wasser" * 20_000})
    _, cell = side_by_side("", "", [], [Find(passage, {"mine": ["insel"]})], []).page(0).rows[0]
    assert len(cell.text) < 3010
    assert [cell.text[start:end] for start, end in cell.spans] == ["Insel"]
