from click.testing import CliRunner

from workbench.cli import main


def test_the_samples_reference_is_said_to_be_model_written(project):
    headless = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    shown = CliRunner().invoke(main, ["demo"], env=headless).stdout
    assert "\nreference* " in shown
    assert "* This reference is model-written" in shown
