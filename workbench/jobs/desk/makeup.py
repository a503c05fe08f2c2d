"""What a tailored sentence that is no candidate is made of. Only its text is stored, so that is read back."""

from collections.abc import Callable, Sequence
from functools import partial

from rapidfuzz.distance import Indel

from workbench.book.text import Text
from workbench.tailoring.changes import Change, changed, changes_in
from workbench.tailoring.choice import Choice
from workbench.tailoring.narration import object_gender, teller

_STARTS = 4  # the change that does most alone may stand in the way of two that do it all


def makeup(choice: Choice, text: Text, source_language: str, target_language: str) -> str:
    """In words, with the candidates by their numbers."""
    changes = list(changes_in(choice, 0, source_language, target_language))
    tellings: list[tuple[str, Callable[[Text], Text]]] = [("", lambda same: same)]
    if telling := teller(target_language):  # it may begin outside a speech or within one
        gender = object_gender(choice.source.plain, source_language)
        tellings += [
            (", in the simple past", partial(telling.retold, depth=depth, gender=gender)) for depth in (0, 1)
        ]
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
    """Takes each change that comes nearer to the text, beginning with those that do most alone."""

    def distance(taken: list[Change]) -> int:
        return Indel.distance(told(changed(choice, taken)).plain, text)

    if not (whole := distance([])):
        return []
    nearest = sorted(changes, key=lambda each: distance([each]))
    for first in range(_STARTS):
        taken, left = list[Change](), whole
        for change in nearest[first:]:
            if not any(map(change.clashes, taken)) and (nearer := distance([*taken, change])) < left:
                taken, left = [*taken, change], nearer
        if not left:
            return taken
    return None
