"""The sample story, translated."""

from dataclasses import replace
from pathlib import Path

from workbench.book.link import Alignment, Link
from workbench.book.structure import REFERENCE
from workbench.formats import book_from, read_original
from workbench.jobs.counterparts import import_recipe
from workbench.jobs.new import submit
from workbench.jobs.provenance import MODEL_WRITTEN
from workbench.jobs.tailor import Outcome
from workbench.jobs.translate import translate
from workbench.paths import RESOURCES, data_folder
from workbench.progress import Job
from workbench.project.store import SUFFIX, Project

SAMPLE = RESOURCES / "sample" / "en.txt"


def sample_project() -> Path:
    return data_folder() / f"Sample{SUFFIX}"


def begin_sample() -> Job[Path]:
    """The sample's project, with its German reference. Later calls find it as the user left it."""
    project = sample_project()
    if not project.exists():
        project.parent.mkdir(parents=True, exist_ok=True)
        submission = yield from submit(SAMPLE, "en", "de")
        replace(submission, writes=(_add_reference,)).store(project)
    return project


def demo() -> Job[Outcome]:
    """Translate the sample into German."""
    return (yield from translate((yield from begin_sample())))


def _add_reference(project: Project) -> None:
    """The two texts are in step, paragraph for paragraph and within each, so they need no aligner."""
    file = read_original(SAMPLE.with_name("de.txt"))
    sentences, links = {}, []
    for ours, theirs in zip(project.book().paragraphs(), book_from(file, "de").paragraphs(), strict=True):
        for segment, sentence in zip(ours.segments, theirs.segments, strict=True):
            sentences[sentence.id] = replace(sentence, gap=" ")
            links.append(Link((segment.id,), (sentence.id,)))
    project.runs.add(REFERENCE, replace(import_recipe(file), method=MODEL_WRITTEN))
    project.alignments.store(REFERENCE, Alignment(sentences, links))
