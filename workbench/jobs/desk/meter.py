"""The live gauges' arithmetic."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from workbench.book.structure import DRAFT, PLAIN, REFERENCE, SOURCE, TAILORED, Rendering
from workbench.book.text import Text
from workbench.jobs.desk.desk import Desk
from workbench.jobs.targets import model_of
from workbench.metrics.lexical import Diversity, diversity
from workbench.metrics.tally import Tally
from workbench.metrics.tokens import words, words_of_each
from workbench.project.runs import Run
from workbench.tailoring.target import Target, estimate

EXPORTED = ""  # stands for the draft where there is one and the tailored text elsewhere; no rendering's name

_FEW = 20  # past so many changed segments, counting afresh is quicker than one edit after another
_LONG = 20_000  # words; estimating the target for more would hold up a keystroke's gauges
_STRETCHES, _SHORTEST_STRETCH = 60, 20  # points on the curve, and the fewest segments that make one


@dataclass(frozen=True, slots=True)
class Scope:
    """What the gauges measure."""

    rendering: str = EXPORTED
    span: range | None = None  # of `Desk.order`; None is the whole book
    with_human: bool = True


@dataclass(frozen=True, slots=True)
class Reading:
    """Every figure is over the same segments: `counted` of the scope's `segments`."""

    current: Diversity
    machine: Diversity | None
    human: Diversity | None
    target: Target  # estimated for those segments
    counted: int
    segments: int
    partial: tuple[str, ...]  # the renderings that lack some of the scope
    provisional: bool  # the target was estimated for a few segments more or fewer


@dataclass(frozen=True, slots=True)
class Curve:
    bounds: Sequence[int]  # of the stretches, in `Desk.order`
    lines: Mapping[str, Sequence[float | None]]  # each stretch's MTLD, by rendering


def chapter_span(desk: Desk, segment: int) -> range:
    paragraphs = desk.places[segment].chapter.paragraphs
    first, last = paragraphs[0].segments[0], paragraphs[-1].segments[-1]
    return range(desk.places[first.id].index, desk.places[last.id].index + 1)


class _Count:
    """A tally of some segments that catches up with their changes when it is next wanted."""

    def __init__(self, segments: Sequence[int]) -> None:
        self.index = {segment: index for index, segment in enumerate(segments)}
        self.stale = set(segments)
        self.tally = Tally(() for _ in segments)


class Meter:
    """Follows a desk's texts in a copy of its own, so that it can work on another thread than the editor."""

    def __init__(self) -> None:
        self._words: dict[str, list[str]] = {}

    def reset(self, snapshot: Desk) -> None:
        self._order, self._places = snapshot.order, snapshot.places
        self._languages = snapshot.book.language, snapshot.target_language
        self._model = model_of(snapshot.run)
        self._aligned = set(snapshot.alignments)
        self._texts = texts = snapshot.renderings
        texts[EXPORTED] = texts[TAILORED] | texts[DRAFT]
        self._scope: Scope | None = None
        self._counts: dict[str, _Count] = {}
        self._book: _Count | None = None
        self._compared: tuple[str, ...] = ()
        self._shared: set[int] = set()
        self._partial: tuple[str, ...] = ()
        self._reshare = True
        self._target: Target | None = None
        self._drift = 0  # segments that have joined or left since it was estimated
        size = len(self._order)
        stretches = min(max(size // _SHORTEST_STRETCH, 1), _STRETCHES)
        self._bounds = [size * number // stretches for number in range(stretches + 1)]
        self._stretches: dict[range, dict[str, float | None]] = {}

    def follow(self, run: Run | None) -> None:
        """Say which translation the plain texts that come next are from."""
        self._model = model_of(run)

    def update(self, rendering: str, texts: Mapping[int, Text | None]) -> None:
        """None takes a segment out of the rendering."""
        held, compared = self._texts[rendering], rendering in (*self._compared, PLAIN, REFERENCE)
        for segment, text in texts.items():
            old = held.pop(segment, None)
            if text is not None:
                held[segment] = text
            if old and rendering == DRAFT:  # or every key would leave a sentence behind
                self._words.pop(old.plain, None)
            if compared and ((old is None) != (text is None) or rendering in self._aligned):
                self._reshare = True
        for count in (self._counts.get(rendering), self._book if rendering == TAILORED else None):
            if count:
                count.stale |= count.index.keys() & texts.keys()
        if rendering == PLAIN:
            self._target = None
        indexes = [self._places[segment].index for segment in texts]
        for stretch in [each for each in self._stretches if any(map(each.__contains__, indexes))]:
            del self._stretches[stretch]
        if rendering in (DRAFT, TAILORED):
            exported = ChainMap(self._texts[DRAFT], self._texts[TAILORED])
            self.update(EXPORTED, {segment: exported.get(segment) for segment in texts})

    def read(self, scope: Scope, *, thorough: bool = False) -> Reading:
        """Unless `thorough`, a long text keeps its target while only a few sentences come or go."""
        segments = self._look_at(scope)
        found = {name: self._tally(name, segments).diversity() for name in self._compared}
        patient = not thorough and self._drift <= _FEW and found[scope.rendering].tokens > _LONG
        if self._target is None or (self._drift and not patient):
            self._target, self._drift = self._estimate(segments), 0
        return Reading(
            found[scope.rendering],
            found.get(PLAIN),
            found.get(REFERENCE),
            self._target,
            len(self._shared),
            len(segments),
            self._partial,
            provisional=bool(self._drift),
        )

    def foresee(self, scope: Scope, tailored: Rendering) -> Diversity:
        """What `read` would find as current, if these segments were tailored so."""
        segments, texts = self._look_at(scope), self._texts[scope.rendering]
        if scope.rendering in (TAILORED, EXPORTED):
            texts = {**texts, **tailored, **(self._texts[DRAFT] if scope.rendering == EXPORTED else {})}
        return diversity(self._text(texts, segments))

    def preview(self, segment: int, texts: Sequence[Text]) -> tuple[Diversity, list[Diversity]]:
        """The whole tailored book as it is, and as it would be with each text for one segment."""
        self._book = count = self._book or _Count(self._order)
        tally = self._caught_up(count, self._texts[TAILORED], count.index)
        return tally.diversity(), [tally.preview(count.index[segment], words(text.plain)) for text in texts]

    def curve(self) -> Curve:
        stretches = [range(*ends) for ends in pairwise(self._bounds)]
        for stretch in stretches:
            if stretch not in self._stretches:
                self._stretches[stretch] = self._stretch(self._order[stretch.start : stretch.stop])
        lines = {name: [self._stretches[each].get(name) for each in stretches] for name in self._texts}
        return Curve(self._bounds, {name: line for name, line in lines.items() if any(line)})

    def _estimate(self, segments: Sequence[int]) -> Target:
        source, machine = (self._text(self._texts[name], segments) for name in (SOURCE, PLAIN))
        return estimate(source, machine, *self._languages, self._model)

    def _stretch(self, segments: Sequence[int]) -> dict[str, float | None]:
        """A rendering with under half of a stretch would leave the others too little to be measured by."""
        held = {name: texts.keys() & segments for name, texts in self._texts.items() if name != EXPORTED}
        names = [name for name, own in held.items() if 2 * len(own) >= len(segments)]
        shared = self._common(names, segments)
        kept = [segment for segment in segments if segment in shared]
        return {
            name: diversity(list(chain.from_iterable(self._tokens(self._texts[name], kept)))).mtld
            for name in names
        }

    def _look_at(self, scope: Scope) -> Sequence[int]:
        """Settle which renderings are compared, and over which of the scope's segments."""
        segments = self._order[scope.span.start : scope.span.stop] if scope.span else self._order
        if scope != self._scope:
            self._scope, self._counts, self._target, self._reshare = scope, {}, None, True
        if self._reshare:
            self._share(scope, segments)
        return segments

    def _share(self, scope: Scope, segments: Sequence[int]) -> None:
        names, shared = [scope.rendering], self._common([scope.rendering], segments)
        for name in (PLAIN, REFERENCE) if scope.with_human else (PLAIN,):
            if name in self._texts and name not in names and (both := self._common([*names, name], segments)):
                names, shared = [*names, name], both
        if moved := shared ^ self._shared:
            self._drift += len(moved)
            for count in self._counts.values():
                count.stale |= count.index.keys() & moved
        self._compared, self._shared, self._reshare = tuple(names), shared, False
        self._partial = tuple(
            name for name in names if not all(map(self._texts[name].__contains__, segments))
        )

    def _common(self, names: Sequence[str], segments: Sequence[int]) -> set[int]:
        """The segments that all have. Those that a translator ran together count together or not at all."""
        shared = set(segments)
        for name in names:
            shared = set(filter(self._texts[name].__contains__, shared))
        order, first = self._order, self._places[segments[0]].index
        within = range(max(first, 1), min(first + len(segments) + 1, len(order)))
        aligned = [self._texts[name] for name in self._aligned.intersection(names)]
        # A link's text stands on its first segment, and leaves the others empty.
        indexes = sorted({i for texts in aligned for i in within if not texts.get(order[i], True)})
        for index in chain(indexes, reversed(indexes)):
            if not shared.issuperset(pair := order[index - 1 : index + 1]):
                shared.difference_update(pair)
        return shared

    def _tally(self, name: str, segments: Sequence[int]) -> Tally:
        if name not in self._counts:
            self._counts[name] = _Count(segments)
        return self._caught_up(self._counts[name], self._texts[name], self._shared)

    def _caught_up(self, count: _Count, texts: Rendering, counted: set[int] | dict[int, int]) -> Tally:
        afresh = len(count.stale) > _FEW
        segments = list(count.index if afresh else count.stale)
        found = self._tokens(texts, segments)
        tokens = [each if segment in counted else [] for segment, each in zip(segments, found, strict=True)]
        if afresh:
            count.tally = Tally(tokens)
        else:
            for segment, each in zip(segments, tokens, strict=True):
                count.tally.replace(count.index[segment], each)
        count.stale.clear()
        return count.tally

    def _text(self, texts: Rendering, segments: Iterable[int]) -> list[str]:
        return list(chain.from_iterable(self._tokens(texts, filter(self._shared.__contains__, segments))))

    def _tokens(self, texts: Rendering, segments: Iterable[int]) -> list[list[str]]:
        plains = [texts[segment].plain if segment in texts else "" for segment in segments]
        new = [plain for plain in plains if plain not in self._words]
        self._words.update(zip(new, words_of_each(new), strict=True))
        return list(map(self._words.__getitem__, plains))
