"""The current sentence's candidates, and the live model behind them."""

from functools import partial

from workbench.ui.candidates.asking import Asker
from workbench.ui.candidates.completing import Completer
from workbench.ui.candidates.foreseeing import Foreseer
from workbench.ui.candidates.panel import CandidatesPanel
from workbench.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    commands = workspace.commands
    asker = Asker(workspace.sitting, workspace)
    foreseer = Foreseer(workspace.sitting, asker, workspace)
    panel, completer = CandidatesPanel(workspace, asker, foreseer), Completer(workspace, asker)
    workspace.add_tool("Candidates", panel)
    picks = commands.submenu("pick", "&Pick a Candidate")
    for number in range(1, 10):
        commands.add(picks, f"Candidate &{number}", partial(panel.pick, number - 1), f"Ctrl+{number}")
    commands.add("pick", "Pi&n the Tailored Sentence", panel.pin, "Ctrl+Shift+P")
    commands.add("pick", "&Unpin My Pick", panel.unpin, "Ctrl+0")
    commands.add("ask", "More &Candidates", panel.ask_for_more, "Ctrl+R")
    commands.add("ask", "&Alternatives from a Word", panel.choose_word, "Ctrl+Shift+R")
    commands.add("ask", "&Finish the Sentence", completer.ask, "Ctrl+Space")
    commands.toggle("ask", "Look A&head for Alternatives", foreseer.enable, foreseer.enabled)
