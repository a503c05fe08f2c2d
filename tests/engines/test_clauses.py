import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engines.clauses import Splitter
from workbench.engines.lexicon import lexicon


def clauses(plain, longest=400):
    return Splitter(plain, lexicon("en"), longest).clauses()


@pytest.mark.parametrize(
    ("plain", "expected"),
    [
        ("“Come in,” said Joy, “and sit down.”", ["Come in", "said Joy", "and sit down"]),
        ("She called it “home” for years.", ["She called it “home” for years"]),
        ("It rained; we stayed (as ever) in.", ["It rained", "we stayed (as ever) in"]),
        ("We ran (it rained; it hailed) home.", ["We ran", "it rained", "it hailed", "home"]),
        ("I—I saw the ship—it was far out.", ["I—I saw the ship", "it was far out"]),
        ("BOOK II. The Flood", ["BOOK II", "The Flood"]),
        ("One line\nand the next", ["One line", "and the next"]),
        ("XII.", []),
        ("1902", []),
        ("⁂ — ...", []),
    ],
)
def test_a_segment_is_cut_where_its_punctuation_would_be_at_risk(plain, expected):
    assert [clause.text for clause in clauses(plain)] == expected


def test_a_speech_tag_is_known_as_one():
    assert [clause.is_tag for clause in clauses("“Why?” Joy asked, “why now?”")] == [False, True, False]


def test_a_long_sentence_is_cut_before_its_conjunctions():
    parts = clauses(", and ".join(["the tall, grey horse stood by the gate"] * 30))
    assert len(parts) > 4
    assert all(part.text.startswith("and the tall") for part in parts[1:])


@given(st.text("ab1 \n“”‘’'—.,;!()[]<>£", max_size=120))
def test_clauses_are_short_and_in_order_and_hold_every_word(plain):
    found = clauses(plain, longest=30)
    offsets = [offset for clause in found for offset in (clause.start, clause.end)]
    assert offsets == sorted(offsets)
    assert all(0 < len(clause.text) <= 30 for clause in found)
    if "<" not in plain:
        assert [c for clause in found for c in clause.text if c.isalpha()] == [
            c for c in plain if c.isalpha()
        ]
