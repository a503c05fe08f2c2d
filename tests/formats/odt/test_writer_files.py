import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.structure import Original
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.formats import book_from, odt
from workbench.formats.archive import packed
from workbench.formats.edition import Edition
from workbench.formats.odt.package import DRAW, FO, OFFICE, STYLE, TEXT, XLINK

PREFIXES = {"o": OFFICE, "t": TEXT, "s": STYLE, "fo": FO, "d": DRAW, "x": XLINK}
STYLES = "".join(
    f'<s:style s:name="{name}" s:family="text" s:parent-style-name="{parent}">'
    f"<s:text-properties {own}/></s:style>"
    for name, parent, own in [
        ("Em", "", 'fo:font-style="italic"'),
        ("Ship", "Em", ""),
        ("French", "", 'fo:language="fr"'),
        ("Hidden", "", 't:display="none"'),
    ]
)
NOTE = "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>In May</t:p></t:note-body></t:note>"
COMMENT = "<o:annotation><t:p>Really?</t:p></o:annotation>"


def span(style, content):
    return f'<t:span t:style-name="{style}">{content}</t:span>'


def writer_file(body):
    namespaces = " ".join(f'xmlns:{prefix}="{name[1:-1]}"' for prefix, name in PREFIXES.items())
    content = (
        f"<o:document-content {namespaces}><o:automatic-styles>{STYLES}</o:automatic-styles>"
        f"<o:body><o:text>{body}</o:text></o:body></o:document-content>"
    )
    return Original("book.odt", packed([("content.xml", content.encode())]))


def seen(original):
    texts = [paragraph.text() for paragraph in book_from(original, "en").paragraphs()]
    return [(one.plain, *((m.kind, one.plain[m.start : m.end]) for m in one.marks)) for one in texts]


def translated(original, translate=lambda text: Text(text.plain.upper(), text.marks)):
    book = book_from(original, "en")
    texts = {number: translate(text) for number, text in book.source().items()}
    return Original("out.odt", odt.write(Edition(book, "de", texts, original)))


def content(original):
    return zipfile.ZipFile(io.BytesIO(original.data)).read("content.xml").decode()


@pytest.mark.parametrize(
    ("inline", "expected"),
    [
        (f"the {span('Ship', 'Heron')}", [("the Heron", ("emphasis", "Heron"))]),
        (f"a {span('French', 'ba')}<t:soft-page-break/>teau", [("a bateau",)]),
        ('\n a\n  b<t:s t:c="2"/>c<t:line-break/>d', [("a b  c\nd",)]),
        (f"seen{span('Hidden', ' unseen')}{COMMENT}", [("seen",)]),
        ("Page <t:page-number>3</t:page-number>", [("Page 3", ("style", "3"))]),
        (f"it sank{NOTE} fast", [("it sank fast", ("note", "")), ("In May",)]),
        (
            "<d:frame><d:text-box><t:p>keep out</t:p></d:text-box></d:frame>",
            [("", ("object", "")), ("keep out",)],
        ),
    ],
)
def test_reads_what_writer_shows(inline, expected):
    assert seen(writer_file(f"<t:p>{inline}</t:p>")) == expected


def test_tracked_changes_are_accepted():
    deleted = "<t:tracked-changes><t:deletion><t:p>big</t:p></t:deletion></t:tracked-changes>"
    original = writer_file(f"{deleted}<t:p>a <t:change/><t:change-start/>small<t:change-end/> oar</t:p>")
    assert seen(original) == [("a small oar",)]
    assert "change" not in content(translated(original))


def test_a_password_is_named_as_the_cause():
    data = packed(
        [("META-INF/manifest.xml", b"<manifest><encryption-data/></manifest>"), ("content.xml", b"\x9c")]
    )
    with pytest.raises(CopiaError, match="password"):
        odt.read(data, "en")


def test_contents_keep_their_link_and_page_number():
    original = writer_file('<t:index-body><t:p><t:a x:href="#one">Frost<t:tab/>9</t:a></t:p></t:index-body>')
    assert seen(original) == [("Frost",)]
    assert '<t:a x:href="#one">Reif<t:tab/>9</t:a>' in content(
        translated(original, lambda text: Text("Reif"))
    )


def test_a_field_that_writer_would_work_out_again_becomes_text():
    assert "<t:p>FROST</t:p>" in content(translated(writer_file("<t:p><t:title>Frost</t:title></t:p>")))


LEAVES = ["oar", " reed ", "It sank. ", "<t:s/>", "<t:tab/>", "<t:line-break/>", "<d:frame/>", NOTE, COMMENT]
WRAPPINGS = [span("Em", "{}"), span("French", "{}"), '<t:a x:href="https://example.org">{}</t:a>']
INLINE = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: st.builds(str.format, st.sampled_from(WRAPPINGS), st.lists(inner, max_size=3).map("".join)),
    max_leaves=8,
)


@given(st.lists(INLINE, max_size=6).map("".join))
def test_import_then_export_loses_no_text_note_picture_or_comment(inline):
    original = writer_file(f"<t:p>{inline}</t:p><t:p>the end</t:p>")
    result = translated(original)
    assert [one[0] for one in seen(result)] == [one[0].upper() for one in seen(original)]
    for kept in ("<t:note>", "<d:frame", "Really?"):
        assert content(result).count(kept) == content(original).count(kept)


def test_a_page_number_in_a_sentence_is_text_and_stays_a_field():
    original = writer_file(
        '<t:p>See page <t:bookmark-ref t:reference-format="page">3</t:bookmark-ref>.</t:p>'
    )
    assert seen(original) == [("See page 3.", ("style", "3"))]
    assert ">3</t:bookmark-ref>" in content(translated(original, lambda text: Text("Siehe Seite 3.")))
