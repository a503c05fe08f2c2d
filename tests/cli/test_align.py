from click.testing import CliRunner

from workbench.cli import main

ENGLISH = "The lamp was lit.\nNobody came to the door.\n\nIn the morning it rained on the hills.\n"
GERMAN = "Die Lampe brannte, und niemand kam an die Tür.\r\nAm Morgen regnete es auf den Hügeln.\r\n"


def aligned(folder, *options):
    (folder / "en.txt").write_text(ENGLISH)
    (folder / "de.txt").write_bytes(GERMAN.encode("utf-16"))
    files = str(folder / "en.txt"), str(folder / "de.txt")
    return CliRunner().invoke(main, ["align", *files, "--from", "en", "--to", "de", *options]).stdout


def test_lines_are_linked_by_number_and_blank_ones_count(tmp_path):
    assert aligned(tmp_path, "--lines") == "[0, 1]:[0]\n[2]:[]\n[3]:[1]\n"


def test_books_are_printed_as_pairs(tmp_path):
    assert "In the morning it rained on the hills.\n      Am Morgen regnete es" in aligned(tmp_path)
