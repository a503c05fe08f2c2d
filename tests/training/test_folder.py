import pytest

from workbench.errors import CopiaError
from workbench.training.folder import claimed


def test_a_second_run_at_the_same_time_is_refused(tmp_path):
    with claimed(tmp_path, {}), pytest.raises(CopiaError, match="Another Copia"), claimed(tmp_path, {}):
        pass


def test_terms_may_change_only_until_there_is_work(tmp_path):
    with claimed(tmp_path, {"seed": 1}):
        pass
    with claimed(tmp_path, {"seed": 2}):
        (tmp_path / "checkpoint").touch()
    with pytest.raises(CopiaError, match="differs in its seed"), claimed(tmp_path, {"seed": 1}):
        pass
    with claimed(tmp_path, {"seed": 2}):
        assert (tmp_path / "checkpoint").exists()
