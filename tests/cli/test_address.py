from click.testing import CliRunner

from workbench.cli import main


def copia(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_settings_are_made_listed_and_cleared(tmp_path):
    (book := tmp_path / "a.md").write_text("# One\n\nCome. Go.\n\n# Two\n\nStay.\n", encoding="utf-8")
    copia("new", book, "--from", "en", "--to", "fr", "-o", project := tmp_path / "a.copia")
    assert "No form of address is set." in copia("address", project).output
    assert "next run copia translate" in copia("address", project, "tu").output
    copia("address", project, "vous", "--chapter", 2)
    copia("address", project, "formal", "--segments", "2-3")
    assert copia("address", project).output.splitlines() == [
        "familiar (tu): the book",
        "formal (vous): chapter 2 (Two)",
        "formal (vous): segments 2-3",
    ]
    assert "chapter 2" not in copia("address", project, "none", "--chapter", 2).output
    assert "as in 40-52" in copia("address", project, "tu", "--segments", "two").output
