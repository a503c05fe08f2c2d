import time
from concurrent.futures import ThreadPoolExecutor

from workbench.metrics.precedence import Precedence


def test_only_other_threads_wait_and_only_until_the_claim_has_run_out(monkeypatch):
    clock, waits, precedence = [100.0], [], Precedence()
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(time, "sleep", waits.append)
    precedence.claim()
    precedence.give_way()
    assert not waits
    with ThreadPoolExecutor(1) as other:
        other.submit(precedence.give_way).result()
        clock[0] += waits[0] + 0.001
        other.submit(precedence.give_way).result()
    assert len(waits) == 1
