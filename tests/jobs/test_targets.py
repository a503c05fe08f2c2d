from collections.abc import Mapping
from dataclasses import replace

import pytest

from workbench.book.structure import DRAFT, PLAIN, REFERENCE
from workbench.book.text import Text
from workbench.engines.search import TOP_K
from workbench.jobs.demo import SAMPLE
from workbench.jobs.importing import import_file
from workbench.jobs.tailor import tailor
from workbench.jobs.targets import resolve_target
from workbench.progress import finish
from workbench.project.store import open_project


class Only(Mapping):
    """Renderings of which just one may be looked at."""

    def __init__(self, name, texts):
        self._held = {name: texts}

    def __getitem__(self, name):
        assert name in self._held, f"the {name} was read"
        return self._held[name]

    def __iter__(self):
        pytest.fail("the renderings were listed")

    def __len__(self):
        return len(self._held)


def translated(project):
    with open_project(project) as opened:
        plain = {number: found[0].text for number, found in opened.candidates.all().items()}
        return list(opened.book().segments()), plain, opened.runs.current()


def write_draft(project, text_of, *, confirmed):
    with open_project(project) as opened, opened.transaction():
        for segment in opened.book().segments():
            opened.drafts.write(segment.id, text_of(segment), "typed", confirmed=confirmed(segment))


def monotone(segment):
    return Text(" ".join(["und so weiter"] * (len(segment.text.plain.split()) // 3 + 1)))


def test_auto_reads_no_rendering_but_the_plain_one(project):
    segments, plain, run = translated(project)
    assert resolve_target(Only(PLAIN, plain), segments, "auto", "en", "de", plain.keys(), run).mtld
    for asked in (REFERENCE, DRAFT):
        with pytest.raises(AssertionError, match="was read"):
            resolve_target(Only(PLAIN, plain), segments, asked, "en", "de")


def test_auto_chooses_the_same_whatever_the_reference_and_the_draft(project, tmp_path):
    before = finish(tailor(project))
    human = SAMPLE.with_name("de.txt").read_text(encoding="utf-8")
    aimed_at = set()
    for number, text in enumerate((human, human.replace(" die ", " und ").replace(" der ", " und "))):
        reference = tmp_path / f"reference-{number}.txt"
        reference.write_text(text, encoding="utf-8")
        finish(import_file(project, reference, REFERENCE, replace=True))
        write_draft(project, monotone, confirmed=lambda _: True)
        aimed_at.add(finish(tailor(project, target=REFERENCE)).target.mtld)
        after = finish(tailor(project, target="auto"))
        assert (after.target, after.tailored) == (before.target, before.tailored)
    assert len(aimed_at) == 2


def test_the_plain_rendering_counts_unless_it_was_sampled(project):
    segments, plain, run = translated(project)
    sampled = replace(run, recipe=replace(run.recipe, search=TOP_K))
    known, loose, unknown = (
        resolve_target({PLAIN: plain}, segments, "auto", "en", "de", (), each)
        for each in (run, sampled, None)
    )
    assert known.mtld != loose.mtld == unknown.mtld
    assert "plain rendering" in known.basis
    assert finish(tailor(project)).target == known


def test_only_confirmed_pages_refine_the_target(project):
    auto = finish(tailor(project)).target
    write_draft(project, monotone, confirmed=lambda _: False)
    assert finish(tailor(project, target=DRAFT)).target.mtld == auto.mtld

    def opening(segment):
        return segment.id <= 40

    write_draft(project, monotone, confirmed=opening)
    target = finish(tailor(project, target=DRAFT)).target
    assert target.mtld.value < 0.9 * auto.mtld.value
    assert f"{target.confirmed:,} confirmed words" in target.basis
    write_draft(project, lambda each: monotone(each) if opening(each) else each.text, confirmed=opening)
    assert finish(tailor(project, target=DRAFT)).target == target
