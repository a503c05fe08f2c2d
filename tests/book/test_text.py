from hypothesis import given
from hypothesis import strategies as st

from workbench.book.text import Mark, MarkKind, Text, join

EM, NOTE = MarkKind.EMPHASIS, MarkKind.NOTE


def marked(text):
    return [(mark.kind, text.plain[mark.start : mark.end]) for mark in text.marks]


def test_a_note_reference_on_a_cut_stays_with_the_sentence_before_it():
    first, second = Text("One. Two.", (Mark(NOTE, 4, 4, "n1"),)).cut([4])
    assert first.marks == (Mark(NOTE, 4, 4, "n1"),)
    assert second.marks == ()


def test_emphasis_across_sentences_is_one_mark_again_after_joining():
    whole = Text("One. Two.", (Mark(EM, 0, 9),))
    first, second = (piece.stripped() for piece in whole.cut([4]))
    assert marked(second) == [(EM, "Two.")]
    assert join([first, " ", second]) == whole


def test_marks_follow_their_words_through_an_edit():
    text = Text("I never said so", (Mark(EM, 2, 7), Mark(NOTE, 15, 15)))
    assert marked(text.spliced(0, 1, "She"))[0] == (EM, "never")
    assert marked(text.spliced(2, 7, "seldom"))[0] == (EM, "seldom")
    assert marked(text.spliced(7, 7, " once"))[0] == (EM, "never")
    assert marked(text.spliced(2, 2, "have "))[0] == (EM, "never")
    assert text.spliced(2, 15, "").marks == (Mark(NOTE, 2, 2),)


@given(st.text("ab ", min_size=1, max_size=12), st.data())
def test_cutting_and_joining_loses_no_character_and_no_mark(plain, data):
    offset = st.integers(0, len(plain))
    start, end = sorted([data.draw(offset), data.draw(offset)])
    point = data.draw(offset)
    text = Text(plain, (Mark(EM, start, end), Mark(NOTE, point, point)))
    again = join(text.cut(sorted(data.draw(st.lists(offset, max_size=3)))))
    assert again.plain == plain
    assert sorted(again.marks, key=repr) == sorted(text.marks, key=repr)
