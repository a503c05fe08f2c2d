import time

from workbench.progress import Pace, Progress


def test_the_pace_counts_only_the_work_of_this_run(monkeypatch):
    monkeypatch.setattr(time, "monotonic", iter([100.0, 110.0]).__next__)
    pace = Pace()
    assert pace.describe(Progress("Translating", 5000, 20000, "words")) == "5,000 of 20,000 words"
    later = pace.describe(Progress("Translating", 7000, 20000, "words"))
    assert later == "7,000 of 20,000 words, 200 words/s, 1:05 left"
