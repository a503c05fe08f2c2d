import pytest
from lxml import etree

SCHEMAS = {
    "1.2": ["xliff-1.2/xliff-core-1.2-strict.xsd"],
    "2.0": ["xliff-2.0/xliff_core_2.0.xsd", "xliff-2.1/xliff_core_2.0.xsd"],
}


@pytest.fixture(scope="session")
def faults(shared):
    """What the published schemas of an XLIFF or TMX file's version find wrong with it."""
    folder = shared / "formats" / "schemas"
    checks = {v: [etree.XMLSchema(file=str(folder / name)) for name in names] for v, names in SCHEMAS.items()}
    checks["1.4"] = [etree.DTD(str(folder / "tmx14.dtd"))]

    def find(data):
        root = etree.fromstring(data)
        failed = [check for check in checks[root.get("version")] if not check.validate(root)]
        return {error.message for check in failed for error in check.error_log}

    return find
