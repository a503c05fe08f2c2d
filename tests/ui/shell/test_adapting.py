import io

import psutil
import pytest
import sentencepiece
from PySide6.QtCore import Qt

from workbench.paths import RESOURCES
from workbench.training.card import read_card
from workbench.ui.shell.adapting import AdaptDialog
from workbench.ui.shell.translating import TranslateDialog

PATIENCE = 120_000


@pytest.fixture
def base(tmp_path, monkeypatch):
    """A T5 with random weights, which knows no direction."""
    import torch
    from transformers import T5Config, T5ForConditionalGeneration

    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)  # its thread would outlive the window
    texts = [(RESOURCES / "sample" / f"{code}.txt").read_text(encoding="utf-8") for code in ("en", "de")]
    pieces = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*"\n".join(texts).splitlines(), "\"'-:0123456789"]),
        model_writer=pieces,
        vocab_size=400,
        character_coverage=1.0,
        minloglevel=2,
        **{"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1},
    )
    torch.manual_seed(1)
    config = T5Config(
        vocab_size=400, d_model=16, d_kv=8, d_ff=16, num_layers=1, num_heads=2, decoder_start_token_id=0
    )
    T5ForConditionalGeneration(config).save_pretrained(tmp_path / "base")
    (tmp_path / "base" / "spiece.model").write_bytes(pieces.getvalue())
    return tmp_path / "base"


def table(path, count):
    rows = (f"The man had {number} horses.\tDer Mann hatte {number} Pferde.\n" for number in range(count))
    path.write_text("en\tde\n" + "".join(rows), encoding="utf-8")
    return str(path)


@pytest.fixture
def dialog(workspace, item, shown):
    item("Adapt to my translations").trigger()
    return shown(AdaptDialog)


def test_with_nothing_to_learn_from_it_says_what_to_add(dialog, tmp_path):
    assert dialog.base.currentText() == "google-t5/t5-small"
    dialog.own.setChecked(False)
    dialog.add_files([table(tmp_path / "old.tsv", 3)] * 2)
    dialog.files.setCurrentRow(0)
    dialog.remove.click()
    dialog.start.click()
    assert "add past projects" in dialog.problem.text()
    assert not dialog.runner.busy


def test_too_little_text_is_refused_in_the_dialog(dialog, tmp_path, qtbot):
    dialog.own.setChecked(False)
    dialog.add_files([table(tmp_path / "old.tsv", 3)])
    dialog.start.click()
    qtbot.waitUntil(
        lambda: "at least 4" in dialog.problem.text() and dialog.start.isEnabled(), timeout=20_000
    )


@pytest.mark.slow
def test_a_model_is_adapted_behind_the_book_stopped_begun_again_and_offered(
    dialog, window, workspace, base, press, shown, qtbot, tmp_path, monkeypatch
):
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path / "cache"))
    sitting, told = workspace.sitting, []
    press("Ctrl+M")
    press("Ctrl+Return")
    assert len(sitting.desk.confirmed) == 1
    dialog.present()
    dialog.noticed.connect(told.append)
    dialog.base.setCurrentText(str(base))
    dialog.add_files([table(tmp_path / "old.tsv", 30)])
    others = set(psutil.Process().children())
    dialog.start.click()
    qtbot.waitUntil(
        lambda: "Fine-tuning" in window.status.pace.text() or not dialog.runner.busy, timeout=PATIENCE
    )
    assert dialog.runner.busy, dialog.problem.text()
    [trainer] = (each for each in set(psutil.Process().children()) - others if each.cpu_times().user > 1)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.runner.busy and not dialog.isVisible()
    dialog.present()
    dialog.cancel.click()
    qtbot.waitUntil(lambda: not dialog.runner.busy)
    assert dialog.isVisible() and not trainer.is_running()

    dialog.add_files([table(tmp_path / "older.tsv", 40)])
    dialog.start.click()
    qtbot.waitUntil(lambda: not dialog.runner.busy, timeout=PATIENCE)
    assert dialog.use.isVisible(), dialog.problem.text()
    assert any("afresh" in notice for notice in told)
    folder = sitting.desk.path.with_name("sample model 1")
    assert [each.name for each in read_card(folder).data] == ["sample.copia", "old.tsv", "older.tsv"]
    dialog.use.click()
    assert shown(TranslateDialog).model.currentText() == str(folder)
