"""A report's words view: what each system lost and overuses, and how source words were translated."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.book.structure import REFERENCE, SOURCE
from workbench.errors import CopiaError
from workbench.jobs.comparing import Keyword, Keywords, Volume, WordSpread, keywords, word_spread
from workbench.jobs.comparing.listings import UNRECOGNISED, keyword_table, spread_table
from workbench.jobs.comparing.words import lemmatised
from workbench.jobs.reporting.sheets import Appendix, Sheet
from workbench.progress import Job

_ROWS, _SHOWN = 10, 3  # words in a table, and sentences behind each
_SOURCE_WORDS = 2  # where none is asked for
_LEAST_DICE = 0.5


@dataclass(frozen=True, slots=True)
class WordsView:
    title: str
    sheets: Sequence[Sheet]


def words_views(appendix: Appendix, asked: Sequence[str] = ()) -> Job[list[WordsView]]:
    """A shelf's books are pooled, each language pair apart."""
    comparison, views = appendix.material.comparison, []
    against = REFERENCE if REFERENCE in comparison.renderings else comparison.baseline
    pairs = defaultdict(list)
    for volume in appendix.material.volumes:
        pairs[volume.source_language, volume.language].append(volume)
    for pair, volumes in pairs.items():
        which, overused = f" ({'–'.join(filter(None, pair))})" * (len(pairs) > 1), list[Keyword]()
        for system in (name for name in comparison.systems if name != against):
            found = yield from keywords(volumes, system, against)
            overused = overused or list(found.overused[:_ROWS])
            sheets = [_keywords(found, lost, volumes, appendix) for lost in (True, False)]
            views.append(WordsView(f"{system} against {against}{which}", sheets))
        spreads = []
        for word in asked or (yield from _flattened(volumes, overused)):
            try:
                spreads.append(_spread((yield from word_spread(volumes, word)), volumes, appendix))
            except CopiaError:
                if asked:
                    raise
        views += [WordsView(f"How source words were translated{which}", spreads)] if spreads else []
    return views


def _keywords(found: Keywords, lost: bool, volumes: Sequence[Volume], appendix: Appendix) -> Sheet:
    title, sides = "Lost" if lost else "Overused", (found.against, found.system)
    words, links = (found.lost if lost else found.overused)[:_ROWS], dict[tuple[int, int], str]()
    for at, each in enumerate(words):
        marks = dict.fromkeys(sides, each.forms)
        excerpts = [appendix.excerpt(place.passage(volumes), sides, marks) for place in each.places[:_SHOWN]]
        shows = f"Where {sides[not lost]} has it, and first where {sides[lost]} does not."
        link = appendix.add(f"{title} by {found.system}: {each.word}", shows, excerpts, len(each.places))
        links |= {(at, column): link for column in range(1, 5)}
    return Sheet(keyword_table(found, lost, words), links)


def _spread(spread: WordSpread, volumes: Sequence[Volume], appendix: Appendix) -> Sheet:
    links = {}
    choices = [each for at, each in enumerate(spread.choices) if at < _ROWS or not each.word]
    for at, choice in enumerate(choices):
        word = choice.word or UNRECOGNISED
        for column, name in enumerate(spread.renderings, 1):
            places = list(dict.fromkeys(choice.places[name]))
            marks = {SOURCE: spread.forms, name: choice.forms}
            excerpts = [appendix.excerpt(place.passage(volumes), [name], marks) for place in places[:_SHOWN]]
            links[at, column] = appendix.add(f"{spread.word} as {word}: {name}", "", excerpts, len(places))
    return Sheet(spread_table(spread, choices), links)


def _flattened(volumes: Sequence[Volume], overused: Sequence[Keyword]) -> Job[list[str]]:
    """The source words that most often stand where the overused words do, by Dice's coefficient."""
    if not overused or not all(each.aligned and SOURCE in each.texts for each in volumes):
        return []
    source = yield from lemmatised(volumes, SOURCE)
    anywhere = Counter(word for lemmas in source.units.values() for word in set(lemmas))
    found = {}
    for each in overused:
        met = Counter(word for at in each.places for word in set(source.units[at.book, at.unit]))
        dice = {word: 2 * count / (anywhere[word] + len(each.places)) for word, count in sorted(met.items())}
        word = max(dice, key=dice.__getitem__, default="")
        # A word that is in a tenth of all units is grammar, and keeps company with everything.
        if word and dice[word] >= _LEAST_DICE and anywhere[word] < len(source.units) / 10:
            found[source.spelling[word]] = dice[word]
    return list(found)[:_SOURCE_WORDS]
