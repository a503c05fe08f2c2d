"""Clean manuscripts and real files, in both word processors' formats."""

import re
import shutil
import subprocess

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from workbench.book.structure import Original, ParagraphKind
from workbench.book.text import Mark, MarkKind, Text
from workbench.formats import book_from, docx, odt, read_original

WRITERS = {"docx": docx.write, "odt": odt.write}
STORY = Original(
    "story.md",
    b"""# Chapter One

The *Heron* sank[^a] off [the point](https://example.org/point).

Low water,\\
grey sand

# Chapter Two

Nobody **drowned**.

[^a]: In *May*.
""",
)


def outline(book):
    texts = [(one.kind, one.text()) for one in book.paragraphs()]
    return [(kind, t.plain, sorted((m.kind, m.start, m.end) for m in t.marks)) for kind, t in texts]


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_clean_manuscript_keeps_headings_verse_links_and_notes(edition, suffix):
    made = edition(STORY, lambda text: text)
    book = book_from(Original(f"out.{suffix}", WRITERS[suffix](made)), "de")
    assert outline(book) == outline(made.book)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_bilingual_manuscript_has_both_languages_in_one_footnote(edition, suffix):
    book = book_from(Original(f"out.{suffix}", WRITERS[suffix](edition(STORY, bilingual=True))), "de")
    plains = [one.text().plain for one in book.paragraphs()]
    assert plains[plains.index("Nobody drowned.") + 1] == "DROWNED. NOBODY"
    notes = [one for one in book.paragraphs() if one.kind is ParagraphKind.NOTE]
    assert [one.text().plain for one in notes] == ["In May.", "MAY. IN"]
    assert len({one.origin.partition("#")[2] for one in notes}) == 1


@pytest.mark.parametrize("suffix", WRITERS)
@given(typed=st.text('ab<&"é‑ \t\n', max_size=20), start=st.integers(0, 10), width=st.integers(1, 10))
def test_whatever_is_typed_comes_back(edition, suffix, typed, start, width):
    plain = f"x{typed}x"
    start = min(start, len(plain) - 1)
    text = Text(plain, (Mark(MarkKind.EMPHASIS, start, min(start + width, len(plain))),))
    data = WRITERS[suffix](edition(Original("one.txt", b"One line."), lambda _: text))
    assert [block.text.plain for block in {"docx": docx, "odt": odt}[suffix].read(data, "en").blocks] == [
        plain
    ]


@pytest.fixture(scope="module")
def originals(shared):
    found = [read_original(path) for suffix in WRITERS for path in (shared / "formats").rglob(f"*.{suffix}")]
    assert found
    return found


def own_writer(original):
    return WRITERS[original.name.rpartition(".")[2]]


def words(text):
    """Without the figure or capital that LibreOffice sets against a word for its note."""
    return set(regex.findall(r"\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}", text.replace("\u00ad", "")))


def shown_by_libreoffice(files, folder):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    paths = {name: folder / f"{number}-{name}" for number, name in enumerate(files)}
    for name, path in paths.items():
        path.write_bytes(files[name])
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "txt:Text (encoded):UTF8", "--outdir", folder, *paths.values()]
    subprocess.run(command, check=True, capture_output=True, timeout=170)
    return {name: path.with_suffix(".txt").read_text(encoding="utf-8-sig") for name, path in paths.items()}


@pytest.mark.slow
def test_real_files_keep_their_text_and_their_other_parts(originals, edition, parts):
    written = re.compile(r"(document|styles|notes|header\d|footer\d|core|content|meta)\.xml$")
    for original in originals:
        write, before = own_writer(original), parts(original.data)
        source = edition(original, lambda text: text, "en")
        assert outline(book_from(Original(original.name, write(source)), "en")) == outline(source.book)
        made = edition(original)
        data = write(made)
        assert parts(data).keys() == before.keys()
        assert all(part == before[name] or written.search(name) for name, part in parts(data).items())
        again = book_from(Original(original.name, data), "de")
        wanted = [one.text(made.texts).plain.split() for one in made.book.paragraphs()]
        assert sorted(one.text().plain.split() for one in again.paragraphs()) == sorted(wanted)


@pytest.mark.slow
def test_libreoffice_shows_what_was_read_and_what_was_written(originals, edition, sound, tmp_path):
    sources, exports = {}, {}
    for original in originals:
        sources[original.name] = edition(original, lambda text: text, "en")
        exports[f"moved-{original.name}"] = edition(original)
        exports[f"bilingual-{original.name}"] = edition(original, bilingual=True)
        exports[f"clean-{original.name}." + ("odt" if own_writer(original) is docx.write else "docx")] = (
            edition(original)
        )
    for suffix in WRITERS:
        exports[f"story.{suffix}"] = edition(STORY, language="ar")
        exports[f"columns.{suffix}"] = edition(STORY, bilingual=True)
    files = {name: WRITERS[name.rpartition(".")[2]](made) for name, made in exports.items()}
    for name in (name for name in files if name.endswith("docx")):
        sound(files[name])
    # LibreOffice's text includes tracked deletions, so it is given each source with its changes accepted.
    files |= {name: own_writer(made.original)(made) for name, made in sources.items()}
    shown = shown_by_libreoffice(files, tmp_path)

    for name, made in sources.items():
        read = words(" ".join(one.text().plain for one in made.book.paragraphs()))
        assert not [word for word in words(shown[name]) if word not in read and word.strip("ivx")], name
    for name, made in exports.items():
        body = [one for one in made.book.paragraphs() if one.kind is not ParagraphKind.NOTE]
        longest = max((one.text(made.texts).plain for one in body), key=len)
        assert words(longest) <= words(shown[name]), name
