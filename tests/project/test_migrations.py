import pytest
from sqlite_utils import Database

from workbench.book.address import Address, Addresses
from workbench.book.study import Answer, Card, Item, Plan, Rater, Role, Study, Verdict
from workbench.book.text import Mark, MarkKind, Text
from workbench.jobs.desk.desk import open_desk
from workbench.progress import finish
from workbench.project.migrations import migrations
from workbench.project.store import open_project

with Database(memory=True) as _empty:
    STEPS = [step.name for step in migrations.pending(_empty)]

FIRST_FORMAT = """
insert into runs values (1, 'plain', '2027-01-01', '0.1.0', 'a/model', 'abc', 'beam', 5, 0, '', '');
insert into book values ('Rain', 'Nobody', 'en', 'de', 1);
insert into original values ('rain.txt', cast('It _rained_.' as blob));
insert into chapters values (1, '');
insert into paragraphs values (1, 1, 'prose', 0, '');
insert into segments values (1, 1, 0, 'It rained.', '[["emphasis", 3, 9, "", ""]]', '');
insert into candidates values (1, 1, 0, 'Es regnete.', '', -0.2, 4, ''),
    (1, 1, 1, 'Es goss.', '', -0.5, 4, 'loop');
insert into texts values ('tailored', 1, 'Es goss.', '', null, 1);
"""

STUDY = Study(
    "1f",
    "2027-01-02",
    Plan(("plain",), "tailored"),
    1,
    (Item((1,), "It rained.", "Es goss.", {"plain": "Es regnete."}),),
    {
        "Rater B": Rater("Rater B", Role.READER, {Card(0, "Es regnete."): Answer(7, "Es fiel Regen.")}),
        "Rater A": Rater("Rater A", Role.JUDGE, {Card(0, "Es regnete."): Answer(verdict=Verdict.EQUIVALENT)}),
    },
)


@pytest.mark.parametrize("unapplied", STEPS[1:])
def test_a_project_of_any_earlier_format_opens_whole(tmp_path, unapplied):
    path = tmp_path / "old.copia"
    with Database(path) as db:
        migrations.apply(db, stop_before=STEPS[1])
        db.executescript(FIRST_FORMAT)
        migrations.apply(db, stop_before=unapplied)
    desk = finish(open_desk(path))
    assert desk.renderings == {
        "source": {1: Text("It rained.", (Mark(MarkKind.EMPHASIS, 3, 9),))},
        "plain": {1: Text("Es regnete.")},
        "tailored": {1: Text("Es goss.")},
        "draft": {},
    }
    assert (desk.pinned, desk.run.recipe.model, len(desk.candidates[1])) == ({1}, "a/model", 2)
    assert desk.identity
    assert desk.studies == {}
    with open_project(path) as project:
        assert project.original().data == b"It _rained_."
        assert not project.addresses.get()
        project.addresses.replace(addresses := Addresses(Address.FORMAL, {}, {1: Address.FAMILIAR}))
        project.addresses.note_asked(1, [1], Address.FAMILIAR)
        assert (project.addresses.get(), project.addresses.asked(1)) == (addresses, {(1, Address.FAMILIAR)})
        project.studies.store(STUDY)
        assert project.studies.all() == {"1f": STUDY}
        assert list(project.studies.all()["1f"].raters) == ["Rater B", "Rater A"]
