from types import SimpleNamespace

import pytest

from workbench.book.text import Text
from workbench.engines import crew
from workbench.engines.crew import Crew, crew_size
from workbench.engines.search import Search

SENTENCES = ["The old woman looked at the river.", "It was a strange house.", "He spoke quickly."]


def test_two_processes_give_what_one_does(t5):
    def found(size):
        with Crew(t5, "en", "de", "cpu", size) as own:
            answers = [own.translate([[Text(each)]], Search()) for each in SENTENCES]
            return [answer.result() for answer in answers]

    together = found(2)
    assert "Haus" in together[1][0][0][0].text.plain
    assert together == found(1)


def test_leaving_early_ends_every_process_and_request(t5):
    with Crew(t5, "en", "de", "cpu", 2) as own:
        answers = [own.translate([[Text(each)]], Search()) for each in SENTENCES]
    assert all(answer.done() for answer in answers)
    assert not any(process.alive for process in own._processes)


@pytest.mark.parametrize(
    ("device", "words", "batches", "gigabytes", "size"),
    [
        ("cpu", 100_000, 22, 64, 16),
        ("cpu", 100_000, 22, 8, 4),
        ("cpu", 100_000, 22, 0.5, 1),
        ("cpu", 20_000, 6, 64, 6),
        ("cpu", 1200, 3, 64, 1),
        ("cuda", 100_000, 22, 64, 1),
    ],
)
def test_there_are_no_more_processes_than_cores_memory_and_work(
    t5, monkeypatch, device, words, batches, gigabytes, size
):
    monkeypatch.setattr(crew, "cores", lambda: 16)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=gigabytes * 10**9))
    assert crew_size(t5, device, words, batches) == size
