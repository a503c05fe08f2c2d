from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from workbench.book.manuscript import assemble
from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.errors import CopiaError
from workbench.formats import book_from, docx
from workbench.formats.archive import packed

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
PICTURE = "<w:r><w:drawing/></w:r>"
NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(content)}</w:p>"


def edge(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def begin(code):
    return f"{edge('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{edge('separate')}"


def field(code, result):
    return begin(code) + result + edge("end")


def style(name, content, shown=""):
    return f'<w:style w:styleId="{name}"><w:name w:val="{shown or name}"/>{content}</w:style>'


def seen(original):
    texts = [paragraph.text() for paragraph in book_from(original, "en").paragraphs()]
    return [(one.plain, *((m.kind, one.plain[m.start : m.end]) for m in one.marks)) for one in texts]


def written(edition):
    return Original("out.docx", docx.write(edition))


FOOTNOTES = f'<w:footnote w:id="2">{p("<w:r><w:footnoteRef/></w:r>", r(" A flat boat."))}</w:footnote>'
DROP_CAP = p(r("T", '<w:sz w:val="90"/>'), properties='<w:framePr w:dropCap="drop"/>') + p(r("he tide rose"))
BOX = f"<w:txbxContent>{p(r('keep out'))}</w:txbxContent>"
BOXED = (
    f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
    "</mc:AlternateContent></w:r>"
)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            p(r("The fer"), "<w:proofErr/>", r("ry left", '<w:noProof/><w:lang w:val="fr"/>')),
            [("The ferry left",)],
        ),
        (
            p(r("a "), r("very", "<w:i/>"), r(" "), r("old ", "<w:i/>"), r("oar")),
            [("a very old oar", ("emphasis", "very old"))],
        ),
        (p(r("a "), f"<w:del>{r('big ')}</w:del><w:ins>{r('small ')}</w:ins>", r("oar")), [("a small oar",)]),
        (
            p(f"<w:moveFrom>{r('one ')}</w:moveFrom>", r("two"), f"<w:moveTo>{r(' one')}</w:moveTo>"),
            [("two one",)],
        ),
        (p(r("run "), properties="<w:rPr><w:del/></w:rPr>") + p(r("on")), [("run on",)]),
        (
            f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p(r('gone'))}</w:tc></w:tr></w:tbl>"
            + p(r("left")),
            [("left",)],
        ),
        (p(r("seen"), r(" unseen", "<w:vanish/>")), [("seen",)]),
        (p(field("IF " + "x", r("shown")), field('XE "oar"', "")), [("shown",)]),
        (p(r("Frost"), "<w:r><w:tab/></w:r>", field("PAGEREF a", r("7"))), [("Frost",)]),
        (p(r("See note "), field("NOTEREF a", r("7"))), [("See note 7", ("style", "7"))]),
        (p(r("go "), field('HYPERLINK "https://example.org"', r("here"))), [("go here", ("link", "here"))]),
        (p(f"<w:sdt><w:sdtContent><w:smartTag>{r('Hull')}</w:smartTag></w:sdtContent></w:sdt>"), [("Hull",)]),
        (p(r("one"), '<w:r><w:br w:type="page"/></w:r>', r("two")), [("one two", ("object", ""))]),
        (DROP_CAP, [("The tide rose",)]),
        (p(r("T", '<w:sz w:val="90"/>'), r("he tide")), [("The tide",)]),
        (p(BOXED), [("", ("object", "")), ("keep out",)]),
    ],
)
def test_reads_what_word_shows(word_file, body, expected):
    assert seen(word_file(body)) == expected


def test_emphasis_is_inherited_and_a_character_style_toggles_it(word_file):
    styles = style("Em", "<w:rPr><w:i/></w:rPr>") + style("Letter", '<w:basedOn w:val="Em"/>')
    body = p(r("aboard the "), r("Heron", '<w:rStyle w:val="Em"/>'), properties='<w:pStyle w:val="Letter"/>')
    assert seen(word_file(body, styles=styles)) == [("aboard the Heron", ("emphasis", "aboard the"))]


@pytest.mark.parametrize(
    "properties", ['<w:pStyle w:val="U1"/>', '<w:outlineLvl w:val="0"/>', '<w:jc w:val="center"/>']
)
def test_finds_chapters_however_they_are_set(word_file, properties):
    prose = p(
        r("The river ran high that year, and nobody crossed it before the first frost had come and gone.")
    )
    body = "".join(p(r(name, "<w:b/>"), properties=properties) + prose for name in ("High Water", "Frost"))
    book = book_from(word_file(body, styles=style("U1", "", "Überschrift 1")), "en")
    assert [chapter.title for chapter in book.chapters] == ["High Water", "Frost"]
    assert not any(segment.text.marks for segment in book.segments())


def test_a_note_is_read_after_the_prose_and_follows_its_word(word_file, edition):
    original = word_file(p(r("the punt"), NOTE, r(" sank")) + p(r("later")), footnotes=FOOTNOTES)
    first, _, note = book_from(original, "en").paragraphs()
    assert note.kind is ParagraphKind.NOTE
    assert note.origin.endswith("#" + first.text().marks[0].ref)
    first, _, note = book_from(written(edition(original)), "de").paragraphs()
    assert (first.text().marks[0].start, note.text().plain) == (len("SANK "), "BOAT. FLAT A")


def test_a_password_is_named_as_the_cause():
    with pytest.raises(CopiaError, match="password"):
        docx.read(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "en")


def test_contents_keep_their_link_and_page_number_under_a_draft_without_marks(word_file, edition, sound):
    entry = r("Frost") + "<w:r><w:tab/></w:r>" + field("PAGEREF _Toc1", r("9"))
    body = p(begin("TOC"), f'<w:hyperlink w:anchor="_Toc1">{entry}</w:hyperlink>') + p(edge("end"))
    root = sound(docx.write(edition(word_file(body), lambda text: Text("Reif"))))
    assert ["".join(link.itertext()) for link in root.iter(W + "hyperlink")] == ["ReifPAGEREF _Toc19"]


def test_the_drop_cap_goes_to_the_new_first_letter(word_file, edition, sound):
    root = sound(docx.write(edition(word_file(DROP_CAP))))
    assert ["".join(one.itertext()) for one in root.iter(W + "p")] == ["R", "OSE TIDE THE"]


def test_both_copies_of_a_text_box_are_translated(word_file, edition, sound):
    root = sound(docx.write(edition(word_file(p(BOXED, r("a gate"))))))
    assert ["".join(box.itertext()) for box in root.iter(W + "txbxContent")] == ["OUT KEEP"] * 2


def test_a_comment_stays_on_its_sentence(word_file, edition, sound):
    comment = f'<w:commentRangeStart w:id="1"/>{r("boat")}<w:commentRangeEnd w:id="1"/>'
    root = sound(docx.write(edition(word_file(p(r("It rained. The "), comment, r(" sank. We swam."))))))
    assert "".join(root.find(f".//{W}commentRangeStart").getnext().itertext()) == "SANK. BOAT THE"


def test_a_users_own_marks_are_written_and_their_text_stays_text(word_file, edition):
    marks = (Mark(MarkKind.EMPHASIS, 0, 5), Mark(MarkKind.LINK, 6, 10, 'https://example.org/"a'))
    draft = edition(word_file(p(r("plain words"))), lambda text: Text("<w:b> Fluß\x07&", marks))
    assert seen(written(draft)) == [("<w:b> Fluß &", ("emphasis", "<w:b>"), ("link", "Fluß"))]


def test_language_and_direction_change(word_file, edition, sound, parts):
    data = docx.write(edition(word_file(p(r("a boat", '<w:lang w:val="en-GB"/>')), styles=""), language="he"))
    root = sound(data)
    assert [node.tag.removeprefix(W) for node in root.find(f".//{W}rPr")] == ["rtl", "lang"]
    assert root.find(f".//{W}bidi").get(W + "val") == "1"
    assert b"he-IL" in parts(data)["word/styles.xml"]
    assert b"en-GB" not in parts(data)["word/document.xml"]


def test_a_bilingual_edition_has_each_note_once(word_file, edition):
    original = word_file(p(r("the punt"), NOTE), footnotes=FOOTNOTES)
    assert seen(written(edition(original, bilingual=True))) == [
        ("the punt", ("note", "")),
        ("PUNT THE",),
        ("A flat boat.",),
        ("BOAT. FLAT A",),
    ]


def test_a_page_break_does_not_part_a_paragraph_from_its_translation(word_file, edition, sound):
    original = word_file(p(r("the end"), '<w:r><w:br w:type="page"/></w:r>'))
    root = sound(docx.write(edition(original, bilingual=True)))
    assert [len(one.findall(f".//{W}br")) for one in root.iter(W + "p")] == [0, 1]


def test_text_in_an_attached_file_is_not_passed_over(word_file):
    with pytest.raises(CopiaError, match="attached file"):
        seen(word_file(p(r("before")) + '<w:altChunk r:id="more"/>'))


def test_a_strict_file_stays_strict(word_file, edition, parts):
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    usual = parts(word_file(p(r("a boat"))).data)
    data = packed((name, part.replace(W[1:-1].encode(), strict)) for name, part in usual.items())
    result = written(edition(Original("book.docx", data)))
    assert seen(result) == [("BOAT A",)]
    assert strict in parts(result.data)["word/document.xml"]


WORDS = st.sampled_from(["oar", " reed ", "It sank. ", " ", "Wet, ", "é&amp;"])
RUNS = st.builds(r, WORDS, st.sampled_from(["", "<w:i/>", "<w:b/>", '<w:u w:val="single"/>', "<w:vanish/>"]))
LEAVES = RUNS | st.sampled_from(
    [PICTURE, NOTE, field("PAGE", r("3")), "<w:r><w:br/></w:r>", "<w:r><w:tab/></w:r>"]
)
WRAPPINGS = [
    '<w:hyperlink r:id="web">{}</w:hyperlink>',
    "<w:sdt><w:sdtPr/><w:sdtContent>{}</w:sdtContent></w:sdt>",
    "<w:ins>{}</w:ins>",
    "<w:del>{}</w:del>",
    '<w:bookmarkStart w:id="@"/>{}<w:bookmarkEnd w:id="@"/>',
    field("REF x", "{}"),
    field('HYPERLINK "https://example.org"', "{}"),
]
INLINE = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda wrapping, content, number: wrapping.replace("@", str(number.int)).format("".join(content)),
        st.sampled_from(WRAPPINGS),
        st.lists(inner, max_size=3),
        st.uuids(),
    ),
    max_leaves=6,
)
BODIES = st.lists(st.lists(INLINE, max_size=5).map(lambda content: p(*content)), min_size=1, max_size=3)


@given(BODIES, st.sampled_from(["moved", "unmarked", "empty"]))
def test_any_translation_gives_a_sound_file_with_all_its_text(word_file, edition, sound, body, manner):
    spanning = p(begin("TOC"), r("first")) + "".join(body) + p(r("last"), edge("end"))
    made = edition(word_file(spanning, footnotes=FOOTNOTES))
    if manner != "moved":
        texts = {n: Text(text.plain if manner == "unmarked" else "") for n, text in made.texts.items()}
        made = replace(made, texts=texts)
    result = written(made)
    sound(result.data)
    again = list(assemble(docx.read(result.data, "de"), "de").paragraphs())
    wanted = [word for one in made.book.paragraphs() for word in one.text(made.texts).plain.split()]
    assert [word for one in again for word in one.text().plain.split()] == wanted
    before, after = (
        sum(mark.kind is MarkKind.NOTE for one in paragraphs for mark in one.text().marks)
        for paragraphs in (made.book.paragraphs(), again)
    )
    assert before == after


@pytest.mark.parametrize(
    "number", [field("PAGEREF a", r("3")), f'<w:fldSimple w:instr="PAGEREF a">{r("3")}</w:fldSimple>']
)
def test_a_page_number_in_a_sentence_is_text_and_stays_a_field(word_file, edition, sound, number):
    original = word_file(p(r("Turn to page "), number, r(".")))
    assert seen(original) == [("Turn to page 3.", ("style", "3"))]
    draft = edition(original, lambda text: Text("Auf Seite 3 steht es."))
    assert b"PAGEREF a" in etree.tostring(sound(docx.write(draft)))
    assert seen(written(draft)) == [("Auf Seite 3 steht es.", ("style", "3"))]
    both = edition(original, lambda text: Text("Seite 3."), bilingual=True)
    assert [one[0] for one in seen(written(both))] == ["Turn to page 3.", "Seite 3."]


def test_a_footers_page_number_is_not_text(word_file):
    original = word_file(p(r("Oars")), footer=p(r("Page "), field("PAGE", r("7"))))
    assert seen(original) == [("Oars",), ("Page",)]


def test_the_space_between_a_picture_and_the_words_is_kept(word_file, edition, sound):
    original = word_file(p(PICTURE, r(" oars "), PICTURE))
    root = sound(docx.write(edition(original, lambda text: Text(text.plain.upper(), text.marks))))
    assert "".join(text.text for text in root.iter(W + "t")) == " OARS "
