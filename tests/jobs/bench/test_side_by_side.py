from workbench.jobs.bench.sentences import Find, side_by_side
from workbench.jobs.comparing import Passage


def test_a_huge_unit_is_cut_to_the_part_with_its_word():
    passage = Passage("book", 0, "line 1", (), {"mine": "Wasser " * 20_000 + "Insel" + " Wasser" * 20_000})
    _, cell = side_by_side("", "", [], [Find(passage, {"mine": ["insel"]})], []).page(0).rows[0]
    assert len(cell.text) < 3010
    assert [cell.text[start:end] for start, end in cell.spans] == ["Insel"]
