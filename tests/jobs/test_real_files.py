"""Files saved by real programs, through a project and out again."""

import pytest

from workbench.formats import read_book
from workbench.jobs.export import export
from workbench.jobs.importing import import_file
from workbench.jobs.new import new_project
from workbench.progress import finish

pytestmark = pytest.mark.slow

LANGUAGES = {
    "idpf-kusamakura-ja-ruby": ("ja", "en"),
    "idpf-arabic-rtl": ("ar", "en"),
    "sigil2-todo-es-mio-es": ("es", "en"),
    "memoq-utf16-tr-en": ("tr", "en"),
    "memoq-tracked": ("en", "ja"),
    "trados-tracked": ("en", "ja"),
    "trados-2009-html": ("en", "de"),
    "trados-studio-bom": ("en", "de"),
}


@pytest.mark.parametrize("folder", ["epub", "docx", "odt", "xliff", "tmx"])
def test_every_book_makes_a_project_whose_source_export_has_the_same_text(shared, tmp_path, folder):
    files = sorted((shared / "formats" / folder).iterdir())
    assert files
    for file in files:
        source, target = LANGUAGES.get(file.stem, ("en", "fr"))
        project = finish(new_project(file, tmp_path / f"{file.stem}.copia", source, target))
        exported = finish(export(project, tmp_path / f"out-{file.name}", rendering="source")).path
        before, after = (
            [p.text().plain for p in read_book(path, source).paragraphs()] for path in (file, exported)
        )
        assert after == before, file.name


def test_real_termbases_join_the_glossary(shared, story, tmp_path):
    project = finish(new_project(story, tmp_path / "a.copia", "en", "fr"))
    said = [finish(import_file(project, file)) for file in sorted((shared / "formats" / "tbx").iterdir())]
    assert len(said) == 2
    assert not any(sentence.startswith("Added 0") for sentence in said)
