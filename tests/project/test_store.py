import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench import __version__
from workbench.book.structure import Aside, Book, Chapter, Original, Paragraph, ParagraphKind, Segment
from workbench.book.text import Mark, MarkKind, Text
from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.project.store import create_project, open_project


def small_book(text):
    paragraph = Paragraph(
        1, ParagraphKind.VERSE, (Segment(1, text, "\n"), Segment(2, Text("End."))), 0, "p/3"
    )
    return Book(
        "A'; drop table book; --", "", "en", (Chapter(1, "I", (paragraph,)),), (Aside("a label", "x"),)
    )


@given(st.text(min_size=1), st.sampled_from(MarkKind), st.text())
def test_a_book_comes_back_as_it_was_stored(tmp_path_factory, plain, kind, ref):
    path = tmp_path_factory.mktemp("store") / "ü 1?.copia"
    book = small_book(Text(plain, (Mark(kind, 0, 1, ref, "i"),)))
    create_project(path, book, Original("a.txt", b"\x00\xff"), "de")
    with open_project(path) as project:
        assert (project.book(), project.original()) == (book, Original("a.txt", b"\x00\xff"))
    assert list(path.parent.iterdir()) == [path]


def test_a_project_holds_the_original_its_candidates_and_their_provenance(project):
    with open_project(project) as opened:
        assert opened.original().data == SAMPLE.read_bytes()
        assert opened.candidates.all().keys() == opened.book().source().keys()
        translation, tailoring = opened.runs.all()
    assert (translation.recipe.model, translation.version) == ("google-t5/t5-small", __version__)
    assert len(translation.recipe.revision) == 40
    assert (tailoring.rendering, tailoring.recipe.method) == ("tailored", "steered")


def test_a_new_project_never_replaces_a_file(project):
    before = project.read_bytes()
    with pytest.raises(CopiaError, match="already exists"):
        create_project(project, small_book(Text("A")), Original("a.txt", b"A"), "de")
    assert project.read_bytes() == before


def test_a_failed_transaction_changes_nothing(project):
    with open_project(project) as opened:
        with pytest.raises(ZeroDivisionError), opened.transaction():
            opened.renderings.choose(1, Text("halb"), pinned=True)
            raise ZeroDivisionError
        assert opened.renderings.pinned() == {}


def newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("insert into _sqlite_migrations (migration_set, name) values ('copia', 'from_the_future')")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("create table recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer Copia"),
        (foreign, "not a Copia project"),
        (lambda path: path.write_bytes(b""), "not a Copia project"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_is_explained_and_left_alone(project, spoil, cause):
    spoil(project)
    before = project.read_bytes()
    with pytest.raises(CopiaError, match=cause), open_project(project) as opened:
        opened.book()
    assert project.read_bytes() == before


def test_opening_a_project_again_does_not_drop_the_lock_of_a_write_under_way(project):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('begin immediate')"
    with open_project(project) as opened, opened.transaction():
        with open_project(project):
            pass
        other = subprocess.run([sys.executable, "-c", write, project], capture_output=True, text=True)
    assert "locked" in other.stderr
