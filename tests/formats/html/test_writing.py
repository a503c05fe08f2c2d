import re
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from workbench.book.structure import Original
from workbench.book.text import Mark, MarkKind, Text
from workbench.formats import book_from, html
from workbench.formats.edition import Edition


def body(page):
    return re.search("<body[^>]*>(.*)</body>", page, re.DOTALL)[1]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div>a <i class="x">b</i><p>c</p>d</div>', '<div>A <i class="x">B</i><p>C</p>D</div>'),
        ('<p>a<br class="x">b</p>', '<p>A<br class="x"/>B</p>'),
        ('<p><span class="d"><b>o</b></span>ne</p>', '<p><span class="d"><b>O</b></span>NE</p>'),
        ('<p>a<a id="p4"></a> b<img src="i.png"></p>', '<p>A<a id="p4"></a> B<img src="i.png"/></p>'),
        ('<p>a <img alt="a grey heron"></p>', '<p>A <img alt="A GREY HERON"/></p>'),
        ('<p><img src="i"> <img src="j">\u2003a</p>', '<p><img src="i"/> <img src="j"/>\u2003A</p>'),
        ('<p><img src="i"><br>a</p>', '<p><img src="i"/><br/>A</p>'),
        ('<p><img src="i">a</p>', '<p><img src="i"/>A</p>'),
        ('<p>a <img src="i"> b</p>', '<p>A <img src="i"/> B</p>'),
        ("<pre>a\n  b</pre>", "<pre>A\n  B</pre>"),
        ("a<br><br>b", "A<br/><br/>B"),
    ],
)
def test_the_translation_takes_the_place_of_the_source(translated, markup, expected):
    assert body(translated(markup)) == expected


def test_language_and_direction_change_but_a_foreign_phrase_keeps_its_own(translated):
    page = translated('<html lang="en-GB"><p lang="en">an <i lang="la">ave</i>', target="ar")
    assert '<p lang="ar">AN <i lang="la">AVE</i></p>' in page
    assert 'lang="ar" dir="rtl"><head>' in page


def test_vertical_text_turns_horizontal(translated):
    assert "horizontal-tb" in translated("<p>川だ。", lambda text: Text("A river."), source="ja")


def test_the_page_says_that_it_is_now_utf_8_and_its_styles_still_work(translated):
    page = translated('<meta charset="ascii"><style>p > i {color: red}</style><p>a', lambda text: Text("ü"))
    assert '<meta charset="utf-8"/><style>p > i {color: red}</style>' in page


def test_the_users_own_marks_are_written_and_their_text_stays_text(translated):
    marks = (Mark(MarkKind.EMPHASIS, 0, 3), Mark(MarkKind.LINK, 3, 4, "javascript:go()"))
    page = translated("<p>a</p>", lambda text: Text("<b>&\x01", marks))
    assert body(page) == "<p><em>&lt;b&gt;</em>&amp; </p>"


def test_a_note_without_an_origin_is_found_by_its_id_and_leaves_the_link_round_it(translated):
    def change(text):
        marks = [m.moved(0, 3) if m.kind is MarkKind.LINK else m.moved(1, 1) for m in text.marks]
        return Text("xyz", tuple(replace(mark, origin="") for mark in marks))

    page = translated('<p><a id="l" href="b.html">go</a> on<a href="#n">*</a></p><p id="n">Note</p>', change)
    assert '<a id="l" href="b.html">x</a><a href="#n">*</a><a href="b.html">yz</a>' in page


def test_an_empty_translation_keeps_ids_and_pictures(translated):
    page = translated('<p id="p">a <i id="i">b</i><img src="i.png"></p>', lambda text: Text())
    assert body(page) == '<p id="p"><span id="i"></span><img src="i.png"/></p>'


def test_a_bilingual_page_has_each_translation_after_its_source(translated):
    page = translated('<h1 id="h">one</h1><div><p id="p">two</p>three</div>', bilingual=True)
    assert body(page) == (
        '<h1 id="h"><span lang="en">one</span><br/>ONE</h1><div><p id="p" lang="en">two</p>\n'
        '<p>TWO</p><span lang="en">three</span><br/>THREE</div>'
    )


def test_gutenbergs_frame_is_left_as_it_is(translated):
    start, end = (f"<p>*** {edge} OF THE PROJECT GUTENBERG EBOOK WEIR ***</p>" for edge in ("START", "END"))
    assert body(translated(f"{start}<p>a</p>{end}<p>Terms</p>")) == f"{start}<p>A</p>{end}<p>Terms</p>"


def test_a_book_from_another_format_gets_contents_notes_and_only_safe_links():
    story = (
        "# Ebb\n\nIt *fell*.[^a] See [on](#flood), [here](https://example.org/a) and [x](y).\n\n"
        "# Flood\n\nIt rose.\n\n[^a]: By a foot.\n"
    )
    original = Original("tide.md", story.encode())
    book = book_from(original, "en")
    texts = {
        number: Text(
            text.plain, tuple(replace(m, ref="javascript:x") if m.ref == "y" else m for m in text.marks)
        )
        for number, text in book.source().items()
    }
    root = etree.fromstring(html.write(Edition(book, "en", texts, original)))
    links = {link.text: link.get("href") for link in root.iter("{*}a")}
    assert set(links) == {"Ebb", "Flood", "Notes", "1", "1.", "on", "here"}
    assert {address[1:] for address in links.values() if address[0] == "#"} <= set(root.xpath("//@id"))
    assert [element.text for element in root.iter("{*}em")] == ["fell"]


def _within(tags, content):
    return st.builds(
        lambda tag, parts: f'<{tag} id="@">{"".join(parts)}</{tag}>', tags, st.lists(content, max_size=4)
    )


WORDS = st.sampled_from(["ebb", "w", " ", "tide. ", "é", "&amp;", "<br>", '<img id="@">', "<!--x-->", "\n"])
INLINE = st.recursive(WORDS, lambda inner: _within(st.sampled_from(["i", "b", "span", "a", "sup"]), inner))
BLOCK = st.recursive(
    INLINE, lambda inner: _within(st.sampled_from(["p", "div", "li", "h2", "pre", "i"]), inner)
)


@given(st.lists(BLOCK, max_size=5), st.booleans())
def test_import_then_export_loses_no_text_and_no_id(parts, bilingual):
    numbers = count()
    markup = re.sub("@", lambda _: f"i{next(numbers)}", "<p>start</p>" + "".join(parts))
    original = Original("page.html", f"<meta charset=utf-8>{markup}".encode())
    book = book_from(original, "en")
    texts = {number: Text(text.plain.upper(), text.marks) for number, text in book.source().items()}
    root = etree.fromstring(html.write(Edition(book, "de", texts, original, bilingual)))
    letters = "".join(filter(str.isalpha, re.sub("<[^>]*>|&amp;", "", markup)))
    written = "".join(root.xpath("//text()"))
    assert "".join(filter(str.isupper, written)) == letters.upper()
    assert "".join(filter(str.islower, written)) == (letters if bilingual else "")
    assert set(root.xpath("//@id")) == set(re.findall(r'id="(\w+)"', markup))


def test_a_subtitle_is_not_doubled_in_a_bilingual_page(translated):
    page = translated("<hgroup><h1>1</h1><p>ebb</p></hgroup>", bilingual=True)
    assert body(page) == '<hgroup><h1>1</h1><p><span lang="en">ebb</span><br/>EBB</p></hgroup>'


def test_a_notes_way_back_keeps_the_space_after_it(translated):
    page = translated(
        '<p>Salt<a id="c" href="#n"><sup>1</sup></a></p><p id="n"><a href="#c">1</a> Coarse.</p>'
    )
    assert '<a href="#c">1</a> COARSE.' in page
