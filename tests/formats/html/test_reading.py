import pytest

from workbench.book.structure import ParagraphKind
from workbench.book.text import MarkKind
from workbench.errors import CopiaError
from workbench.formats import html


def blocks(markup):
    return html.read(markup.encode(), "en").blocks


def plain(markup):
    return [block.text.plain for block in blocks(markup)]


def marked(block, kind):
    return [block.text.plain[mark.start : mark.end] for mark in block.text.marks if mark.kind is kind]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<div>Before<p>Within</p>After <b>it</b></div>", ["Before", "Within", "After it"]),
        ("<blockquote>Said</blockquote><table><td>One<td>Two</table>", ["Said", "One", "Two"]),
        ("<ul><li>Oars<ul><li>Pins</ul></ul><figcaption>A boat</figcaption>", ["Oars", "Pins", "A boat"]),
        ("<h1>The <br> Weir</h1>", ["The\nWeir"]),
        ("Mist rose.<br>\n<br>It cleared.", ["Mist rose.", "It cleared."]),
        ("<P><FONT size=2>One<P>Two</body></html>Three", ["One", "TwoThree"]),
        ("<p>wa&shy;ter\u2060—mill&nbsp;race &amp; caf&eacute;", ["water—mill\xa0race & café"]),
        ("<p><ruby>川<rp>(</rp><rt>かわ</rt><rp>)</rp></ruby>だ", ["川だ"]),
        ('<p>Up <span class="pagenum">[Pg 12]</span>stream', ["Up stream"]),
        ('<div>Slow water<span class="linenum">40</span></div>', ["Slow water"]),
        ("<p>Reeds<script>x = 1</script><!-- aside --> bent<o:p></o:p>", ["Reeds bent"]),
        ('<p><img alt="A heron at dusk"><img alt="cover">Dusk', ["Dusk", "A heron at dusk"]),
        (
            "<style>.l {display: block}</style><p><span class=l>One</span><span class=l>Two</span>",
            ["One", "Two"],
        ),
    ],
)
def test_text_is_read_as_a_browser_shows_it(markup, expected):
    assert plain(markup) == expected


def test_emphasis_comes_from_tags_classes_and_styles():
    (block,) = blocks(
        "<style>.c4 {font-style: italic} p > .c5 {font: bold 1em serif} cite {font-style: normal}</style>"
        '<p>A <em>one</em> <span class=c4>two</span> <span style="FONT-STYLE:Italic">three</span> '
        "<span class=c5>four</span> <cite>five</cite>"
    )
    assert marked(block, MarkKind.EMPHASIS) == ["one", "two", "three"]
    assert marked(block, MarkKind.STRONG) == ["four"]


def test_a_drop_cap_is_part_of_its_word_and_no_mark():
    (block,) = blocks('<p><span class="c9"><b>“W</b></span>ater rose.')
    assert (block.text.plain, block.text.marks) == ("“Water rose.", ())


@pytest.mark.parametrize(
    ("call", "note"),
    [
        ('<a epub:type="noteref" href="#n">7</a>', '<aside epub:type="footnote" id="n"><p>Eels.</p></aside>'),
        ('<sup><a id="c" href="#n">7</a></sup>', '<ol><li id="n"><p>Eels. <a href="#c">↩</a></p></li></ol>'),
        ('[<a id="c" href="#n">7</a>]', '<p id="n">[<a href="#c">7</a>] Eels.</p>'),
        ('<a name="c"></a><a href="#n">[7]</a>', '<p><a name="n"></a><a href="#c">7</a>. Eels.</p>'),
    ],
)
def test_a_note_leaves_no_digit_in_the_text(call, note):
    text, body = blocks(f"<p>Traps{call} were set.</p>{note}")
    (mark,) = [mark for mark in text.text.marks if mark.kind is MarkKind.NOTE]
    assert (text.text.plain, mark.start) == ("Traps were set.", 5)
    assert (body.kind, body.text.plain) == (ParagraphKind.NOTE, "Eels.")
    assert body.origin.endswith(f"#{mark.ref}")


def test_a_chapter_number_in_the_contents_is_no_note():
    found = blocks('<p><a href="#one">1</a></p><p id="one">The sluice opened.</p>')
    assert [block.kind for block in found] == [ParagraphKind.PROSE] * 2
    assert marked(found[0], MarkKind.LINK) == ["1"]


def test_chapters_typed_as_paragraphs_are_headings():
    found = blocks("<p><b>Chapter 1</b><p>Rain.<p><b>Chapter 2</b><p>Sun.")
    assert [block.kind is ParagraphKind.HEADING for block in found] == [True, False, True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_any_encoding_reads_alike(encoding):
    line = "“Déjà l’été”, dit la meunière à côté du pré."
    book = html.read(f"<html lang=fr><title>Été</title><p>{line}".encode(encoding), "fr")
    assert (book.title, book.language, book.blocks[0].text.plain) == ("Été", "fr", line)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<p> </p>", "empty"), (b"%PDF-1.7", "PDF"), (b"<div>" * 50_000, "nest")],
)
def test_what_is_no_book_is_refused_with_its_cause(data, cause):
    with pytest.raises(CopiaError, match=cause):
        html.read(data, "en")


def test_the_deepest_page_allowed_is_read():
    assert plain("<div>" * 120 + "<span>" * 130 + "Bottom") == ["Bottom"]


def test_no_external_entity_is_read(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    markup = f"""<!DOCTYPE html [<!ENTITY s SYSTEM "{secret.as_uri()}">]>
        <html xmlns="http://www.w3.org/1999/xhtml"><body><p>Open &s;</p></body></html>"""
    assert plain(markup) == ["Open &s;"]


def test_a_link_to_a_printed_page_is_no_note():
    found = blocks('<p>Eels (<a href="#Page_9">9</a>)</p><p><a id="Page_9"></a>They run in autumn.</p>')
    assert [(block.kind, block.text.plain) for block in found] == [
        (ParagraphKind.PROSE, "Eels (9)"),
        (ParagraphKind.PROSE, "They run in autumn."),
    ]
