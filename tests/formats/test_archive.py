import io
import struct
import zipfile

import pytest

from workbench.errors import CopiaError
from workbench.formats.archive import LARGEST_TEXT_PART, LARGEST_UNPACKED, MOST_PARTS, Archive, packed

SOUND = packed([("text.xml", b"<text>the mill by the weir</text>" * 50)])
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def declaring(offset, layout, value):
    """The sound archive with one field of its directory changed."""
    data = bytearray(SOUND)
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.4\n", "PDF"),
        (OLD_OFFICE, r"\.doc"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (SOUND[:-30], "damaged"),
        (SOUND[:45] + b"\xff" * 8 + SOUND[53:], "damaged"),
        (declaring(8, "<H", 1), "password"),
        (declaring(24, "<I", LARGEST_UNPACKED + 1), "2 GB"),
        (declaring(24, "<I", LARGEST_TEXT_PART + 1), "200 MB"),
        (declaring(24, "<I", 10), "damaged"),
        (packed([("other.xml", b"")]), "text.xml is missing"),
    ],
    ids=range(11),
)
def test_a_bad_archive_is_refused_with_its_cause(data, cause):
    with pytest.raises(CopiaError, match=cause):
        Archive(data).read("text.xml")


def test_any_one_damaged_byte_is_harmless_or_named():
    for offset in range(len(SOUND)):
        for byte in (b"\x00", b"\x0e", b"\x20", b"\xff"):
            try:
                found = Archive(SOUND[:offset] + byte + SOUND[offset + 1 :]).read("text.xml")
            except CopiaError:
                continue
            assert found == Archive(SOUND).read("text.xml")


def test_too_many_parts_are_refused():
    with pytest.raises(CopiaError, match="50,000 files"):
        Archive(packed((str(number), b"") for number in range(MOST_PARTS + 1)))


def test_a_name_that_leads_outside_is_neither_written_nor_passed_on(tmp_path, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    monkeypatch.chdir(inner)
    names = ["../out.txt", f"{tmp_path}/out.txt", "a/../../out.txt", "..\\out.txt", "C:/out.txt", "in..txt"]
    rewritten = Archive(packed((name, b"x") for name in names)).rewritten({})
    assert zipfile.ZipFile(io.BytesIO(rewritten)).namelist() == ["in..txt"]
    assert list(tmp_path.rglob("*")) == [inner]


def test_a_pdf_among_the_parts_does_not_make_the_archive_one():
    assert Archive(packed([("mimetype", b"%PDF-1.4")])).names() == ["mimetype"]


def test_rewriting_keeps_other_parts_and_puts_the_mimetype_first_uncompressed():
    before = Archive(packed([("a", b"1"), ("mimetype", b"kind"), ("b", b"2")]))
    after = zipfile.ZipFile(io.BytesIO(before.rewritten({"b": b"3", "c": b"4"})))
    assert [after.read(name) for name in after.namelist()] == [b"kind", b"1", b"3", b"4"]
    assert after.infolist()[0].compress_type == zipfile.ZIP_STORED


def test_a_name_in_utf_8_is_read_without_its_flag():
    assert Archive(packed([("caf__", b"")]).replace(b"caf__", "café".encode())).names() == ["café"]
