import pytest

from workbench.devices import choose_device, preference
from workbench.progress import finish
from workbench.ui.device import DeviceButton


@pytest.fixture(autouse=True)
def _automatic(monkeypatch):
    monkeypatch.setenv("COPIA_DEVICE", "auto")


def test_the_status_bar_names_the_device_and_why_it_is_not_the_gpu(window, qtbot):
    label = finish(choose_device()).label
    qtbot.waitUntil(lambda: label in window.status.device.accessibleDescription())
    assert window.status.device.text().startswith(label[:20])


def test_a_chosen_device_holds_for_jobs_and_for_the_next_window(window, qtbot, monkeypatch):
    window.status.device.choices["cpu"].trigger()
    qtbot.waitUntil(lambda: window.status.device.text() == "CPU")
    assert preference() == "cpu"
    monkeypatch.setenv("COPIA_DEVICE", "auto")
    qtbot.addWidget(DeviceButton())
    assert preference() == "cpu"


def test_choosing_a_gpu_that_cannot_be_used_says_why(window, qtbot):
    if finish(choose_device()).kind != "cpu":
        pytest.skip("needs a computer with no GPU")
    *_, gpu = window.status.device.choices.values()
    gpu.trigger()
    qtbot.waitUntil(lambda: "because" in window.status.message.text(), timeout=60_000)
    assert window.status.device.text() == "The GPU cannot be used"
