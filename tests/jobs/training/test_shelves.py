import shutil

import pytest

from workbench.errors import CopiaError
from workbench.jobs.demo import SAMPLE
from workbench.jobs.training.shelves import Volume, book_files, read_shelf
from workbench.progress import finish


def test_a_folder_gives_its_books_and_not_what_lies_among_them(tmp_path):
    for name in ("A.TXT", "old/b.epub", "~$c.docx", "._d.epub", ".git/e.md", "cover.jpg", "memory.tmx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(book_files([tmp_path]).values()) == ["A", "old/b"]


def test_a_folder_with_no_book_is_refused(tmp_path):
    with pytest.raises(CopiaError, match="has no book"):
        book_files([tmp_path])


def test_a_second_draft_is_left_out_so_that_no_book_is_tested_on_itself(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "draft.txt")
    revised = SAMPLE.read_text(encoding="utf-8").replace("bridge", "viaduct")
    (tmp_path / "final.md").write_text(revised, encoding="utf-8")
    [notice] = [step.notice for step in read_shelf([tmp_path], "en", 10_000) if step.notice]
    assert notice == f"Left out {tmp_path / 'final.md'}, which repeats {tmp_path / 'draft.txt'}."
    assert [volume.name for volume in finish(read_shelf([tmp_path], "en", 10_000))] == ["draft"]


def test_an_excerpt_spans_the_book():
    volume = Volume("book", tuple((f"page {number}",) for number in range(100)))
    assert volume.excerpt(10).sentences == ("page 0", "page 20", "page 40", "page 60", "page 80")
    assert volume.excerpt(1000) == volume
