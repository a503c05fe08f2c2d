"""The changes that a study makes to a desk. None is a step of undo, so Ctrl+Z never takes an answer away."""

import unicodedata
from dataclasses import dataclass, replace

from workbench.book.study import Answer, Card, Rater, Role, Study
from workbench.errors import CopiaError
from workbench.jobs.desk.desk import Desk
from workbench.jobs.desk.edits import Edit, Touched
from workbench.jobs.desk.journal import Change
from workbench.project.columns import now
from workbench.project.store import Project, Write


@dataclass(frozen=True, slots=True)
class _Record:
    study: Study  # as it is afterwards
    write: Write  # saves only what is new

    def apply(self, desk: Desk, touched: Touched) -> Edit:
        desk.studies = {**desk.studies, self.study.id: self.study}
        return self

    def save(self, project: Project) -> None:
        self.write(project)


def begin(study: Study) -> Change:
    return Change("", [_Record(study, lambda project: project.studies.store(study))])


def enrol(study: Study, name: str, role: Role) -> Change:
    """A name has one role, since a judge has seen what the sentences mean."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise CopiaError("Give the rater a name; initials or a code will do.")
    if taken := next((each for each in study.raters if each.casefold() == name.casefold()), None):
        raise CopiaError(f"{taken} is in this study already; carry on from the list, or give another name.")
    if role is Role.JUDGE and not study.plan.reference:
        raise CopiaError("This study has no reference to judge against; join it as a reader.")
    rater, key = Rater(name, role), study.id
    return _changed(study, rater, lambda project: project.studies.enrol(key, rater))


def record(study: Study, name: str, card: Card, answer: Answer) -> Change:
    answer, rater, key = replace(answer, saved=now()), study.raters[name], study.id
    rater = replace(rater, answers={**rater.answers, card: answer})
    return _changed(study, rater, lambda project: project.studies.answer(key, name, card, answer))


def _changed(study: Study, rater: Rater, write: Write) -> Change:
    return Change("", [_Record(replace(study, raters={**study.raters, rater.name: rater}), write)])
