import pytest

from workbench.book.structure import DRAFT, REFERENCE
from workbench.book.text import Text
from workbench.book.unit import Unit
from workbench.jobs.desk.concordance import MOST_HITS, concordance, similar
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.desk.names import recurring_names
from workbench.jobs.new import new_project
from workbench.progress import finish


@pytest.fixture
def desk(tmp_path):
    (book := tmp_path / "book.txt").write_text(
        "We saw Sal’ly at the mill. We saw Sal’ly at the weir. Then it rained.\n\n"
        "Still, Sal’ly met Mr. Tod. Mr. Tod’s dog (a cur) was still. So said Mr. Tod.\n",
        encoding="utf-8",
    )
    return finish(open_desk(finish(new_project(book, tmp_path / "book.copia", "en", "de"))))


@pytest.mark.parametrize(
    ("typed", "count"), [("TOD'S\u00a0dog", 1), ("(a cur)", 1), (".*", 0), ("'", 4), (" ", 0)]
)
def test_what_is_typed_is_looked_up_as_text(desk, typed, count):
    assert len(concordance(desk, [], typed)[0]) == count


def test_a_large_memory_is_cut_short_and_says_so(desk):
    memory = [Unit(Text(f"Mill {n}"), Text("水車小屋")) for n in range(MOST_HITS + 1)]
    hits, more = concordance(desk, memory, "mill")
    assert (len(hits), hits[0].segment, more) == (MOST_HITS + 1, desk.order[0], True)
    assert concordance(desk, memory, "車")[0][0].target_spans == [(1, 2)]


def test_matches_come_likest_first_and_never_from_the_sentence_itself(desk):
    first, second = desk.order[:2]
    desk.renderings[DRAFT] = {first: Text("Mühle"), second: Text("Wehr")}
    memory = [Unit(Text("We saw Sal’ly at the mill."), Text("Genau")), Unit(Text("It hailed."), Text("Nein"))]
    assert [(hit.likeness, hit.target.plain) for hit in similar(desk, memory, first)] == [
        (100, "Genau"),
        (86, "Wehr"),
    ]


def test_a_translation_of_two_sentences_is_no_match_for_one(desk):
    desk.renderings[REFERENCE] = {desk.order[1]: Text("Am Wehr, im Regen."), desk.order[2]: Text()}
    assert similar(desk, [], desk.order[0]) == []


def test_names_keep_their_titles_and_inner_apostrophes(desk):
    assert [(name.source, name.count) for name in recurring_names(desk)] == [("Sal’ly", 3), ("Mr. Tod", 3)]
