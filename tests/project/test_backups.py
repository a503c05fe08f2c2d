from pathlib import Path

import pytest

from workbench.errors import CopiaError
from workbench.jobs.demo import begin_sample
from workbench.progress import finish
from workbench.project.backups import Backup, back_up, backups_of, worth_keeping
from workbench.project.store import open_project

DAY = 86_400


def after_months_of_work(size, room):
    kept = []
    for day in range(60):
        for minute in range(0, 240, 5):
            kept.insert(0, Backup(Path("x"), day * DAY + minute * 60, size))
            worthy = worth_keeping(kept, room)
            kept = [backup for backup in kept if backup in worthy]
    return [kept[0].saved - backup.saved for backup in kept]


def test_a_few_recent_and_a_few_old_backups_stay():
    ages = after_months_of_work(1, 1000)
    assert ages[:5] == [0, 300, 600, 900, 1200]
    assert len(ages) <= 16
    assert ages[-1] > 21 * DAY


def test_backups_keep_to_their_room():
    ages = after_months_of_work(100, 500)
    assert len(ages) == 5
    assert ages[-1] >= DAY
    assert after_months_of_work(1000, 500) == [0, 300]


def test_an_unchanged_project_is_kept_once_privately_and_found_after_a_move(tmp_path):
    path = finish(begin_sample())
    back_up(path)
    back_up(path)
    with open_project(path.rename(tmp_path / "moved.copia")) as moved:
        (backup,) = backups_of(moved.path, moved.identity)
    assert backup.file.stat().st_mode & 0o077 == backup.file.parent.stat().st_mode & 0o077 == 0


def test_a_damaged_project_is_not_backed_up():
    path = finish(begin_sample())
    path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192)
    with pytest.raises(CopiaError, match="damaged"):
        back_up(path)
    assert backups_of(path) == []
