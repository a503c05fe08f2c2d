"""How a project is tailored, as the user asks for it and as the project remembers it."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from workbench.book.structure import TAILORED
from workbench.jobs.targets import AUTO
from workbench.project.runs import Recipe, Run
from workbench.project.store import Project
from workbench.tailoring.shelf import Place
from workbench.tailoring.target import MEASURES, Band, Target

STEERED, RANKED = "steered", "ranked"
SHIPPED = "shipped"  # in place of a path: Copia's own classifier or shelf

_SETTINGS = ("classifier", "shelf", "rank", "candidates", "keep_tenses")


@dataclass(frozen=True, slots=True)
class Aim:
    """How the tailored rendering was chosen."""

    method: str = STEERED
    asked: str = AUTO  # the target as the user gave it
    target: Target | None = None
    classifier: str | None = None  # the absolute path of the user's own
    shelf: str | None = None  # likewise
    rank: int | None = None  # a fixed one, in place of the book's bin
    candidates: int | None = None  # how many of the likeliest are ranked, if not all
    place: Place | None = None  # the book's on the shelf
    keep_tenses: bool | None = None  # steering leaves the narration in the model's own tenses

    def with_files(self, classifier: Path | str | None, shelf: Path | str | None) -> "Aim":
        """A file that is not named stays as it was."""
        return replace(
            self,
            classifier=_named(classifier, self.classifier),
            shelf=_named(shelf, self.shelf),
            place=self.place if shelf is None else None,
        )

    def with_tenses(self, keep: bool | None) -> "Aim":
        return self if keep is None else replace(self, keep_tenses=keep or None)

    def anew(self, method: str, asked: str = AUTO) -> "Aim":
        """Another aim with the same classifier, shelf and tenses."""
        return Aim(method, asked, classifier=self.classifier, shelf=self.shelf, keep_tenses=self.keep_tenses)


def _named(path: Path | str | None, last: str | None) -> str | None:
    if path is None:
        return last
    return None if path == SHIPPED else str(Path(path).expanduser().absolute())


def tailoring_recipe(translation: Run, aim: Aim) -> Recipe:
    stored = {"asked": aim.asked, **(asdict(aim.target) if aim.target else {})}
    stored |= {name: getattr(aim, name) for name in _SETTINGS if getattr(aim, name) is not None}
    if aim.place:
        stored["place"] = asdict(aim.place)
    return replace(translation.recipe, method=aim.method, target=json.dumps(stored))


def last_aim(project: Project) -> Aim:
    run = project.runs.latest(TAILORED)
    if run is None:
        return Aim()
    stored = json.loads(run.recipe.target)
    asked, place = stored.pop("asked"), stored.pop("place", None)
    settings = {name: stored.pop(name, None) for name in _SETTINGS}
    bands = {name: stored[name] and Band(**stored[name]) for name in MEASURES if stored}
    target = Target(**stored | bands) if stored else None
    return Aim(run.recipe.method, asked, target, **settings, place=place and Place(**place))
