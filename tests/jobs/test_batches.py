import pytest

from workbench.formats import read_book
from workbench.jobs.batches import _batches, _words


@pytest.mark.parametrize(
    ("paragraphs", "sizes"),
    [
        (1, [100]),
        (15, [300, 600, 600]),
        (50, [300, 600, 2100, 2000]),
        (200, [300, 600, 4800, 4800, 4800, 4700]),
    ],
)
def test_small_batches_come_first_and_the_rest_are_alike_and_hold_every_segment(tmp_path, paragraphs, sizes):
    path = tmp_path / "book.txt"
    path.write_text(("The old boat drifted away. " * 20 + "\n\n") * paragraphs, encoding="utf-8")
    book = read_book(path, "en")
    batches = list(_batches(book, "cpu"))
    assert list(map(_words, batches)) == sizes
    assert [each for batch in batches for passage in batch for each in passage] == list(book.segments())
