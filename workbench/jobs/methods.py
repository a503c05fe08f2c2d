"""The methods of choosing among a book's candidates, Copia's own and its plugins'."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from workbench.book.structure import PLAIN, Book
from workbench.book.text import Text
from workbench.errors import CopiaError
from workbench.jobs.aim import RANKED, STEERED, Aim
from workbench.jobs.originality import classifier_of, needed_classifier, originality
from workbench.jobs.ranking import account, check_rank, placed, rank_for
from workbench.plugins import hookimpl
from workbench.plugins.calling import answer, blaming
from workbench.plugins.loading import installed
from workbench.progress import Job
from workbench.project.runs import Recipe
from workbench.tailoring.choice import Choice
from workbench.tailoring.ranked import Rank
from workbench.tailoring.steered import steer
from workbench.tailoring.target import Target


@dataclass(frozen=True, slots=True)
class Selection:
    """What a method is given."""

    choices: Sequence[Choice]  # one for each translated segment, in the book's order
    target: Target
    book: Book
    language: str  # of the candidates
    aim: Aim
    recipe: Recipe  # of the run that made the candidates


@dataclass(frozen=True, slots=True)
class Picks:
    texts: Sequence[Text]  # one for each choice
    on_target: bool | None = None  # None where the method aims at nothing
    remarks: tuple[str, ...] = ()  # for the user, a sentence each
    rank: Rank | None = None
    aim: Aim | None = None  # if more of it was worked out on the way


@dataclass(frozen=True, slots=True)
class Method:
    key: str  # `--method KEY` picks it
    title: str
    pick: Callable[[Selection], Picks | Job[Picks]]


@hookimpl
def copia_methods() -> list[Method]:
    return [
        Method(STEERED, "Steered: aim at a human translation's variety", _steered),
        Method(RANKED, "Ranked: Ploeger et al.'s method, as published", _ranked),
        Method(PLAIN, "Plain: the machine's first choices", _plain),
    ]


def plugged_methods() -> Iterator[tuple[str, Method]]:
    """Each with its plugin's name."""
    return installed().each("copia_methods", Method, built_in=copia_methods)


def method_for(method: str | None, *ranking: object) -> str | None:
    """The method asked for, which is `ranked` if any of that method's own settings is given."""
    if method is not None and not _named(method):
        raise CopiaError(f"There is no method {method!r}; choose {_keys()}.")
    if all(setting is None for setting in ranking):
        return method
    if method not in (None, RANKED):
        raise CopiaError(
            f"The {method} method takes no rank, shelf or number of candidates to rank; use --method ranked."
        )
    return RANKED


def absence(aim: Aim) -> str:
    """What to say if the plugin with the project's method has gone."""
    if _named(aim.method):
        return ""
    return (
        f"This project was tailored by the method {aim.method!r}, which no plugin now provides; its text "
        f"stays as it is until you install that plugin again, or tailor by {_keys()}."
    )


def pick(selection: Selection) -> Job[tuple[Aim, Picks]]:
    """By the aim's method. Whatever that does, the user's own picks stay."""
    if not (found := _named(selection.aim.method)):
        raise CopiaError(absence(selection.aim))
    (plugin, method), choices = found, tuple(selection.choices)
    aim = replace(selection.aim, target=selection.target)
    picks = yield from answer(plugin, Picks, method.pick, replace(selection, aim=aim))
    with blaming(plugin):
        texts, remarks = list(picks.texts), tuple(map(str, picks.remarks))
        aim = replace(picks.aim or aim, method=method.key)
    if len(texts) != len(choices) or not all(isinstance(text, Text) for text in texts):
        raise CopiaError(
            f"The method {method.key} did not give one Text for each of the {len(choices):,} segments; "
            f"update the plugin {plugin}, or choose another method."
        )
    for place, choice in enumerate(choices):
        if choice.pinned is not None:
            texts[place] = choice.candidates[choice.pinned].text
        elif not texts[place]:  # no method may drop a sentence
            texts[place] = choice.candidates[choice.usual].text
    return aim, replace(picks, texts=texts, remarks=remarks)


def _named(key: str) -> tuple[str, Method] | None:
    return next(((plugin, method) for plugin, method in plugged_methods() if method.key == key), None)


def _keys() -> str:
    *keys, last = (method.key for _, method in plugged_methods())
    return f"{', '.join(keys)} or {last}"


def _steered(selection: Selection) -> Picks:
    aim, languages = selection.aim, (selection.book.language, selection.language)
    classifier, keep = classifier_of(aim, selection.language), bool(aim.keep_tenses)
    steering = steer(selection.choices, selection.target, *languages, classifier, keep_tenses=keep)
    return Picks(steering.texts, steering.on_target)


def _ranked(selection: Selection) -> Job[Picks]:
    choices, recipe = selection.choices, selection.recipe
    check_rank(selection.aim, recipe.candidates)
    classifier = needed_classifier(selection.aim, selection.language)
    aim = yield from placed(selection.aim, selection.book)
    rank = rank_for(aim, recipe.candidates)
    original = yield from originality(classifier, (text for each in choices for text in rank.contested(each)))
    texts = [each.candidates[rank.pick(each, original)].text for each in choices]
    return Picks(texts, remarks=account(aim, recipe), rank=rank, aim=aim)


def _plain(selection: Selection) -> Picks:
    return Picks([choice.candidates[choice.start].text for choice in selection.choices])
