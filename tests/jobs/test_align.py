import pytest

from workbench.errors import CopiaError
from workbench.formats import read_book
from workbench.jobs.align import align_books, align_lines
from workbench.jobs.demo import SAMPLE
from workbench.progress import finish


def test_every_segment_of_the_sample_is_linked_in_order_and_nearly_all_surely():
    books = read_book(SAMPLE, "en"), read_book(SAMPLE.with_name("de.txt"), "de")
    links = finish(align_books(*books))
    assert [k for link in links for k in link.sources] == list(books[0].source())
    assert [k for link in links for k in link.targets] == list(books[1].source())
    assert sum(bool(link.sources and link.targets) and link.confidence > 0.5 for link in links) > 0.95 * len(
        links
    )


def test_a_translation_in_another_language_than_stated_is_refused():
    with pytest.raises(CopiaError, match="in Dutch, not German"):
        finish(align_books(read_book(SAMPLE, "en"), read_book(SAMPLE.with_name("nl.txt"), "de")))


def test_another_script_is_aligned_by_meaning(tmp_path):
    source, target = tmp_path / "en", tmp_path / "ru"
    source.write_text(
        "The dog slept by the stove.\nMy sister bought red apples.\nIt rained all night long.\n"
    )
    target.write_text("Собака спала у печки.\nВсю ночь шёл дождь.\n", encoding="utf-8")
    links = finish(align_lines(source, target, "en", "ru"))
    assert [(link.sources, link.targets) for link in links] == [((0,), (0,)), ((1,), ()), ((2,), (1,))]


def test_without_the_encoder_it_aligns_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    notices = []

    def watched():
        job = align_books(read_book(SAMPLE, "en"), read_book(SAMPLE.with_name("de.txt"), "de"))
        try:
            while True:
                notices.append(next(job).notice)
        except StopIteration as end:
            return end.value

    links = watched()
    assert sum("without the sentence encoder" in notice for notice in notices) == 1
    assert sum(bool(link.sources and link.targets) for link in links) > 0.95 * len(links)


@pytest.mark.slow
def test_the_translation_of_another_novel_is_refused(shared):
    pairs = shared / "corpus" / "pairs" / "en-de"
    source, target = pairs / "alice-in-wonderland" / "en.txt", pairs / "christmas-carol" / "de.txt"
    with pytest.raises(CopiaError, match="different book"):
        finish(align_books(read_book(source, "en"), read_book(target, "de")))
