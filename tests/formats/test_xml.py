import pytest

from workbench.errors import CopiaError
from workbench.formats.xml import parse_xml, xml_safe


def test_an_internal_entity_is_expanded():
    assert parse_xml(b'<!DOCTYPE a [<!ENTITY m "mill">]><a>&m;</a>').text == "mill"


@pytest.mark.parametrize(
    ("doctype", "content"),
    [
        ('[<!ENTITY e SYSTEM "{}">]', "secret"),
        ('SYSTEM "{}"', '<!ENTITY e "secret">'),
        ('[<!ENTITY % p SYSTEM "{}"> %p;]', '<!ENTITY e "secret">'),
    ],
)
def test_nothing_external_is_read(tmp_path, doctype, content):
    (path := tmp_path / "outside").write_text(content)
    with pytest.raises(CopiaError, match="not sound XML"):
        parse_xml(f"<!DOCTYPE a {doctype.format(path.as_uri())}><a>&e;</a>".encode())


def test_an_entity_bomb_is_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(CopiaError, match="entities"):
        parse_xml(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e10;</a>'.encode())


def test_nesting_is_bounded():
    assert len(list(parse_xml(b"<a>" * 250 + b"</a>" * 250).iter())) == 250
    with pytest.raises(CopiaError, match="256 deep"):
        parse_xml(b"<a>" * 300 + b"</a>" * 300)


def test_characters_that_xml_cannot_hold_become_spaces():
    assert xml_safe("a\x00b\ud800c\td") == "a b c\td"
