import json
import pickle
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest
import torch

from workbench.engines.fairseq_checkpoint import read_checkpoint
from workbench.engines.models import obtain
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError
from workbench.plugins.loading import installed
from workbench.progress import finish
from workbench.training.lesson import ORIGINAL, Lesson, Pair, Settings

_TINY = tuple(
    f"--{side}-{option}"
    for side in ("encoder", "decoder")
    for option in ("layers=1", "embed-dim=32", "ffn-embed-dim=64")
)
_WHO = {"The cat": "Die Katze", "The dog": "Der Hund", "A child": "Ein Kind", "My aunt": "Meine Tante"}
_DOES = {"sleeps": "schläft", "sings": "singt", "waits": "wartet", "eats": "isst"}
_WHEN = {"today": "heute", "here": "hier", "often": "oft", "again": "wieder"}
_PAIRS = tuple(
    Pair(f"{who} {does} {when}.", f"{_WHO[who]} {_DOES[does]} {_WHEN[when]}.", ORIGINAL)
    for who in _WHO
    for does in _DOES
    for when in _WHEN
)
_COPIA = """
import pickle, sys
from workbench.plugins.loading import installed
[trainer] = installed().modules["fairseq"].copia_trainers()
for progress in trainer.train(*pickle.load(sys.stdin.buffer)):
    print(progress.done, flush=True)
"""


def lesson(*arguments, most=5, **settings):
    return Lesson(
        "en",
        "de",
        _PAIRS,
        _PAIRS[::9],
        1,
        most,
        "cpu",
        None,
        Settings(arguments=_TINY + arguments, **settings),
    )


def train(lesson, folder):
    [trainer] = installed().modules["fairseq"].copia_trainers()
    return trainer.train(lesson, folder)


def watched(job):
    """The updates that its progress told of, and its result."""
    updates = []
    try:
        while True:
            updates += [progress.done] if (progress := next(job)).unit == "updates" else []
    except StopIteration as end:
        return updates, end.value


@pytest.fixture
def real(fairseq_python, monkeypatch):
    monkeypatch.setenv("COPIA_FAIRSEQ_PYTHON", str(fairseq_python))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


def test_what_fairseq_cannot_do_is_refused_before_anything_is_installed(tmp_path):
    for change, cause in (
        ({"device": "mps"}, "mps"),
        ({"valid": ()}, "validate"),
        ({"base": tmp_path}, "--base"),
    ):
        with pytest.raises(CopiaError, match=cause):
            next(train(replace(lesson(), **change), tmp_path))


@pytest.mark.slow
def test_five_updates_leave_a_model_and_a_second_call_trains_no_further(real, tmp_path):
    folder = tmp_path / "my mödel: 1"
    assert finish(train(lesson(), folder)).updates == 5
    options = read_checkpoint(folder).options
    stated = [
        options[name] for name in ("arch", "optimizer", "lr", "label_smoothing", "patience", "batch_size")
    ]
    assert stated == ["transformer_iwslt_de_en", "adam", [5e-4], 0.1, 3, 64]
    assert finish(train(lesson(), folder)).updates == 5
    with pytest.raises(CopiaError, match="other data"):
        finish(train(replace(lesson(), train=_PAIRS[1:]), folder))


@pytest.mark.slow
def test_it_learns_stops_when_bleu_does_and_is_given_its_tag(real, tmp_path, copia):
    taught = lesson("--warmup-updates=240", "--dropout=0", most=None, batch_size=8, learning_rate=5e-3)
    trained = finish(train(taught, tmp_path / "model"))
    assert trained.best_bleu == 100
    assert finish(train(taught, tmp_path / "model")) == trained  # its patience stays spent
    (tmp_path / "model/copia-training.json").write_text(
        json.dumps({"from": "en", "to": "de", "tag": ORIGINAL})
    )
    vocabulary = Vocabulary(finish(obtain(str(tmp_path / "model"), "en", "de")), "en", "de")
    first = (tmp_path / "model/work/fairseq/train.en").read_text("utf-8").splitlines()[0]
    assert vocabulary.encode(_PAIRS[0].source) == [*first.split(), "</s>"]
    (book := tmp_path / "en.txt").write_text("My aunt sings here. The dog waits again.")
    for search in ("forks", "beam"):
        options = "--from=en", "--to=de", f"--search={search}", "--model", tmp_path / "model"
        shutil.copy(book, copy := tmp_path / f"{search}.en.txt")  # each book keeps its project
        copia("translate", copy, *options, "-o", output := tmp_path / f"{search}.txt")
        assert output.read_text("utf-8").strip() == "Meine Tante singt hier. Der Hund wartet wieder."


@pytest.mark.slow
def test_a_kill_ends_fairseq_too_and_the_next_run_makes_the_same_model(real, tmp_path):
    # One long epoch, so that only the saving within it can be resumed from.
    long = replace(lesson(most=250, batch_size=2), train=_PAIRS * 20)
    with subprocess.Popen(
        [sys.executable, "-c", _COPIA], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as copia:
        pickle.dump((long, tmp_path / "killed"), copia.stdin)
        copia.stdin.close()
        next(line for line in copia.stdout if int(line) > 100)
        [fairseq] = psutil.Process(copia.pid).children(recursive=True)
        copia.kill()
    _, alive = psutil.wait_procs([fairseq], timeout=5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
    updates, trained = watched(train(long, tmp_path / "killed"))
    assert 100 <= updates[0] < 250 == trained.updates
    finish(train(long, tmp_path / "whole"))
    resumed, whole = (read_checkpoint(tmp_path / name).weights for name in ("killed", "whole"))
    assert all(torch.equal(resumed[key], whole[key]) for key in whole if key.endswith(("weight", "bias")))


@pytest.mark.slow
def test_two_processes_train_one_model_and_resume_together(real, tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo" if sys.platform == "linux" else "lo0")

    def together(most):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        shared = (
            f"--distributed-init-method=tcp://127.0.0.1:{port}",
            f"--save-dir={tmp_path / 'shared'}",
            *("--distributed-world-size=2", "--distributed-no-spawn", "--distributed-backend=gloo"),
            "--ddp-backend=legacy_ddp",
        )
        jobs = [
            train(
                lesson(*shared, f"--distributed-rank={rank}", most=most, batch_size=8), tmp_path / str(rank)
            )
            for rank in (0, 1)
        ]
        with ThreadPoolExecutor() as machines:
            return list(machines.map(watched, jobs))

    theirs = tmp_path / "shared" / "checkpoint_last.pt"
    theirs.parent.mkdir()
    theirs.write_bytes(b"another run's")
    assert [trained.updates for _, trained in together(4)] == [4, 4]
    assert theirs.read_bytes() == b"another run's"
    assert [(updates[0] >= 4, trained.updates) for updates, trained in together(8)] == [(True, 8)] * 2
    assert "training on 2 devices" in (tmp_path / "0/work/fairseq/fairseq.log").read_text("utf-8")
    assert (tmp_path / "1/model.pt").is_file()


@pytest.mark.slow
def test_an_option_that_fairseq_lacks_is_named(real, tmp_path):
    with pytest.raises(CopiaError, match="unrecognized arguments: --fast-please"):
        finish(train(lesson("--fast-please"), tmp_path))


def test_without_conda_the_way_out_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path))
    with pytest.raises(CopiaError, match=r"micromamba, mamba or conda.*COPIA_FAIRSEQ_PYTHON"):
        finish(installed().modules["fairseq"].ENVIRONMENT.make())
