import pytest

from workbench.book.structure import Paragraph, ParagraphKind, Segment
from workbench.book.text import Text


@pytest.mark.parametrize(
    ("source", "gap", "translation", "joined"),
    [
        (["雨だ。", "帰ろう。"], "", ["It rains.", "Let us go."], "It rains. Let us go."),
        (["It rains.", "Let us go."], " ", ["雨だ。", "帰ろう。"], "雨だ。帰ろう。"),
        (["It rains,", "it pours"], "\n", ["雨だ、", "大雨だ"], "雨だ、\n大雨だ"),
        (["One.", "Two.", "Three."], " ", ["Eins.", "", "Drei."], "Eins. Drei."),
    ],
)
def test_sentences_are_joined_as_the_translations_script_requires(source, gap, translation, joined):
    segments = tuple(Segment(number, Text(text), gap) for number, text in enumerate(source))
    paragraph = Paragraph(1, ParagraphKind.PROSE, segments)
    assert paragraph.text().plain == gap.join(source)
    assert paragraph.text(dict(enumerate(map(Text, translation)))).plain == joined
