import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.candidate import Flag
from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.interface import Offer
from workbench.engines.offers import TextTranslator
from workbench.engines.search import OFFERS, Search
from workbench.engines.text_process import Ask, Brief


class Phrasebook:
    def __init__(self, known):
        self.known = known

    def translate(self, requests, count, seed):
        return [
            [Offer(each) if isinstance(each, str) else each for each in self.known(r.text)] for r in requests
        ]


def translated(known, *passage):
    texts = tuple(Text(each) if isinstance(each, str) else each for each in passage)
    translator = TextTranslator(Phrasebook(known if callable(known) else known.__getitem__), "en", "de")
    return translator.translate([Ask(texts, at) for at in range(len(texts))], Brief(), Search(OFFERS))


@pytest.mark.parametrize(
    ("source", "sent", "answer", "expected"),
    [
        ("It rained.", "It rained.", '"Es regnete."', "Es regnete."),
        ("“It rained.”", "It rained.", "»Es regnete.«", "„Es regnete.“"),
        ("“Come,” he said.", '"Come," he said.', '""Komm", sagte er."', "„Komm“, sagte er."),
        ("He said, “Come here.", 'He said, "Come here.', 'Er sagte: "Komm her."', "Er sagte: „Komm her."),
    ],
)
def test_quotation_marks_are_the_sources_in_the_targets_typography(source, sent, answer, expected):
    [[candidate]] = translated({sent: [answer]}, source)
    assert (candidate.text.plain, candidate.flags) == (expected, ())


def test_faulty_offers_are_flagged_and_go_last():
    offers = [
        "Mary kaufte Äpfel ein.",
        "Sie kaufte 17 Äpfel.",
        "Mary kaufte 17 Äpfel.",
        "Mary kaufte 17 Äpfel!",
    ]
    [found] = translated(lambda _: offers, "Then Mary bought 17 apples.")
    assert found[0].text.plain == "Mary kaufte 17 Äpfel."
    assert sorted(each.flags for each in found) == [(), (Flag.LOST_NAME,), (Flag.LOST_NUMBER,)]


def test_without_scores_a_further_departure_costs_more_and_given_scores_stand():
    offers = ["Das Haus war alt.", "Jenes Gebäude schien betagt.", "Das Gebäude war alt."]
    [found] = translated(lambda _: offers, "The house was old.")
    assert [each.text.plain for each in found] == [offers[0], offers[2], offers[1]]
    assert 0 < (found[0].score - found[1].score) * found[0].pieces < 2.5
    [[scored]] = translated(lambda _: [Offer(offers[0], -0.25, 6)], "The house was old.")
    assert (scored.score, scored.pieces) == (-0.25, 6)


def test_a_mark_follows_its_word_and_one_that_cannot_is_flagged():
    source = Text("She sold the horse.", (Mark(MarkKind.EMPHASIS, 4, 8),))
    known = {source.plain: ["Sie hat das Pferd verkauft.", "Sie war das Pferd los."], "sold": ["verkauft"]}
    [[sure, unsure]] = translated(known, source)
    assert [(sure.text.plain[mark.start : mark.end], sure.flags) for mark in sure.text.marks] == [
        ("verkauft", ())
    ]
    assert (len(unsure.text.marks), unsure.flags) == (1, (Flag.UNPLACED_MARK,))


def test_lines_stay_lines_what_has_no_words_passes_and_a_failure_stays_alone():
    known = {"The wind blew,": ["Der Wind blies,"], "the rain fell.": ["der Regen fiel."], "It was cold.": []}
    verse, stars, failed = translated(known, "The wind blew,\nthe rain fell.", "* * *", "It was cold.")
    assert (verse[0].text.plain, stars[0].text.plain, failed) == (
        "Der Wind blies,\nder Regen fiel.",
        "* * *",
        (),
    )


prose = st.lists(st.sampled_from([*"“”‘’\"'—.,\n ", "the ", "dog", "<b>", "Tom "]), max_size=12).map("".join)


@given(prose, prose, st.integers(0, 30), st.integers(0, 30))
def test_no_answer_loses_a_mark(source, answer, one, other):
    start, end = sorted(min(each, len(source)) for each in (one, other))
    [found] = translated(lambda _: [answer], Text(source, (Mark(MarkKind.EMPHASIS, start, end),)))
    for candidate in found:
        [mark] = candidate.text.marks
        assert 0 <= mark.start <= mark.end <= len(candidate.text.plain)
