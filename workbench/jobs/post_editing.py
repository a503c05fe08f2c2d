"""A post-editor from `copia train ape`, applied to a project's rendering or to a text file."""

from collections.abc import Sequence
from concurrent.futures import wait
from dataclasses import dataclass, replace
from functools import partial
from operator import methodcaller
from pathlib import Path

from workbench.apart import Apart
from workbench.book.languages import language_name, rules
from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, ParagraphKind
from workbench.book.text import Text
from workbench.devices import CPU, choose_device
from workbench.engines.models import Model, fetch
from workbench.errors import CopiaError
from workbench.formats import LINES, PLAIN_TEXT, format_of, read_original, reading
from workbench.formats.decoding import decode
from workbench.jobs.guessing import language_of
from workbench.jobs.importing import rendering_name
from workbench.progress import Job, Progress
from workbench.project.runs import Recipe
from workbench.project.store import open_project
from workbench.saving import check_destination, saved_whole
from workbench.training.card import read_card

POST_EDITED = "post-edited"  # as the search of the run that made a rendering

_BATCH, _GPU_BATCH = 64, 1000  # texts
_FAILED = "The post-editor failed ({}); try again, or choose another."


@dataclass(frozen=True, slots=True)
class PostEdited:
    name: str  # of the new rendering or file
    texts: int
    changed: int
    refused: int  # kept as they were, because the post-editor's version failed a check


def post_edit_project(
    project: Path, editor: Path, rendering: str = PLAIN, name: str | None = None
) -> Job[PostEdited]:
    """Adds the rendering `name`. It replaces only one that a post-editor made."""
    language = _language(editor)
    name = rendering_name(name or ("ape" if rendering == PLAIN else f"{rendering}-ape"))
    with open_project(project) as opened:
        if opened.target_language != language:
            raise _other_language(editor, language, project, opened.target_language)
        present = [each for each in opened.renderings.names() if each != SOURCE]
        if rendering not in present:
            way_out = f"choose {', '.join(present)} with --rendering" if present else "translate it first"
            raise CopiaError(f"{project.name} has no translation {rendering!r}; {way_out}.")
        earlier = opened.runs.latest(name)
        own = earlier and earlier.recipe.search == POST_EDITED
        if name in (rendering, DRAFT, REFERENCE) or (name in present and not own):
            raise CopiaError(f"Post-editing does not replace {name!r}; give another name with --as.")
        texts = opened.renderings.get(rendering)
        paragraphs = (each for each in opened.book().paragraphs() if each.kind is not ParagraphKind.VERBATIM)
        numbers = [segment.id for each in paragraphs for segment in each.segments if texts.get(segment.id)]
    model = yield from fetch(str(editor.resolve()))
    results, outcome = yield from _post_edit([texts[number] for number in numbers], model, language, name)
    with open_project(project) as opened, opened.transaction():
        run = opened.runs.add(name, Recipe(model.name, model.revision, POST_EDITED, 1, 0))
        opened.renderings.replace(name, run, texts | dict(zip(numbers, results, strict=True)))
    return outcome


def post_edit_file(file: Path, editor: Path, output: Path) -> Job[PostEdited]:
    """Line by line, so the output is parallel to whatever the file was."""
    language = _language(editor)
    for path in file, output:
        if format_of(path.name) not in (PLAIN_TEXT, LINES, None):
            raise CopiaError(
                f"{path.name} is not plain text; post-edit a project, with `copia import` before it and "
                "`copia export` after it."
            )
    check_destination(output, replace=False)
    original = read_original(file)
    with reading(original):
        lines = decode(original.data).split("\n")
    if (found := language_of(lines)) and found != language and rules("words", language)["common"]:
        raise _other_language(editor, language, file, found)
    model = yield from fetch(str(editor.resolve()))
    filled = [Text(line) for line in lines if line.strip()]
    results, outcome = yield from _post_edit(filled, model, language, str(output))
    made = iter(results)
    with saved_whole(output, replace=False) as unfinished:
        unfinished.write_bytes(
            "\n".join(next(made).plain if line.strip() else line for line in lines).encode()
        )
    return outcome


def _language(editor: Path) -> str:
    card = read_card(editor)
    if not (card and card.post_edits):
        raise CopiaError(f"{editor} is no post-editor; give a folder that `copia train ape` made.")
    return card.target_language


def _other_language(editor: Path, language: str, path: Path, found: str) -> CopiaError:
    return CopiaError(
        f"{editor} edits {language_name(language)}, and the translation in {path.name} is "
        f"{language_name(found)}; choose another post-editor."
    )


def _post_edit(
    texts: Sequence[Text], model: Model, language: str, name: str
) -> Job[tuple[list[Text], PostEdited]]:
    device = yield from choose_device()
    size = _BATCH if device.kind == CPU else _GPU_BATCH
    progress = Progress("Post-editing", 0, len(texts), "segments")
    found: list[Text | None] = []
    with Apart(partial(_post_editor, model, language, device.kind), _FAILED) as child:
        for start in range(0, len(texts), size):
            answer = child.ask(methodcaller("edit", texts[start : start + size]))
            while wait([answer], timeout=0.1).not_done:
                yield replace(progress, done=start)
            found += answer.result()
    results = [new or old for old, new in zip(texts, found, strict=True)]
    changed = sum(old != new for old, new in zip(texts, results, strict=True))
    return results, PostEdited(name, len(texts), changed, found.count(None))


def _post_editor(model: Model, language: str, device: str) -> object:
    from workbench.engines.post_editing import PostEditor  # only the child needs it

    return PostEditor(model, language, device)
