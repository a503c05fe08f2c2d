"""What a tailored sentence that is no candidate is made of. Only its text is stored, so that is read back."""

from collections.abc import Sequence

from workbench.book.text import Text
from workbench.tailoring.changes import Change, changes_in
from workbench.tailoring.choice import Choice


def makeup(choice: Choice, text: Text, source_language: str, target_language: str) -> str:
    """In words, with the candidates by their numbers."""
    changes = list(changes_in(choice, 0, source_language, target_language))
    taken = _leading_to(text.plain, choice.candidates[choice.usual].text.plain, changes)
    if not taken:
        return "Made from earlier candidates"
    numbers = sorted(each.candidate + 1 for each in taken if each.candidate is not None)
    listed = len(taken) - len(numbers)
    parts = [f"words from {', '.join(map(str, numbers))}"] if numbers else []
    parts += ["a listed synonym" if listed == 1 else f"{listed} listed synonyms"] if listed else []
    return f"No. {choice.usual + 1} with {' and '.join(parts)}"


def _leading_to(text: str, usual: str, changes: Sequence[Change]) -> tuple[Change, ...]:
    ways: dict[tuple[int, int], tuple[Change, ...]] = {(0, 0): ()}  # by how far they reach in usual and text
    for change in sorted(changes, key=lambda each: each.start):
        for (read, written), taken in list(ways.items()):
            run = usual[read : change.start] + change.new
            if read <= change.start and text.startswith(run, written):
                ways.setdefault((change.end, written + len(run)), (*taken, change))
    whole = (taken for (read, written), taken in ways.items() if usual[read:] == text[written:])
    return min(whole, key=len, default=())
