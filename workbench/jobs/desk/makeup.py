"""What a tailored sentence that is no candidate is made of. Only its text is stored, so that is read back."""

from collections.abc import Callable, Sequence
from functools import partial

from rapidfuzz.distance import Indel

from workbench.book.text import Text
from workbench.tailoring.changes import Change, changed, changes_in
from workbench.tailoring.choice import Choice
from workbench.tailoring.narration import teller


def makeup(choice: Choice, text: Text, source_language: str, target_language: str) -> str:
    """In words, with the candidates by their numbers."""
    changes = list(changes_in(choice, 0, source_language, target_language))
    tellings: list[tuple[str, Callable[[Text], Text]]] = [("", lambda same: same)]
    if telling := teller(target_language):  # it may begin outside a speech or within one
        tellings += [(", in the simple past", partial(telling.retold, depth=depth)) for depth in (0, 1)]
    for tense, told in tellings:
        if (taken := _leading_to(text.plain, choice, changes, told)) is not None:
            numbers = sorted(each.candidate + 1 for each in taken if each.candidate is not None)
            listed = len(taken) - len(numbers)
            parts = [f"words from {', '.join(map(str, numbers))}"] if numbers else []
            parts += ["a listed synonym" if listed == 1 else f"{listed} listed synonyms"] if listed else []
            return f"No. {choice.usual + 1}{' with ' * bool(parts)}{' and '.join(parts)}{tense}"
    return "Made from earlier candidates"


def _leading_to(
    text: str, choice: Choice, changes: Sequence[Change], told: Callable[[Text], Text]
) -> list[Change] | None:
    """Takes the change that comes nearest to the text, for as long as one comes nearer."""

    def distance(taken: list[Change]) -> int:
        return Indel.distance(told(changed(choice, taken)).plain, text)

    taken: list[Change] = []
    while left := distance(taken):
        ways = ([*taken, each] for each in changes if not any(map(each.clashes, taken)))
        taken = min(ways, key=distance, default=taken)
        if distance(taken) >= left:
            return None
    return taken
