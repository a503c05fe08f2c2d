"""Linking a book's sentences to those of a translation that someone else made."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from workbench.align.aligner import Prose, align
from workbench.book.languages import language_code, language_name, language_names, rules
from workbench.book.link import Link
from workbench.book.structure import Book
from workbench.devices import choose_device
from workbench.engines.encoder import obtain_encoder
from workbench.engines.lexicon import WORD
from workbench.errors import CopiaError
from workbench.formats import read_book, read_original
from workbench.formats.decoding import decode
from workbench.progress import Job, Progress

_SAMPLE = 400  # sentences that show a text's language


@dataclass(frozen=True, slots=True)
class Pair:
    """A link in words. One side is empty for an omission or an addition."""

    source: str
    target: str
    confidence: float


@dataclass(frozen=True, slots=True)
class _Sentence:
    id: int
    text: str
    closes: bool | None = None  # a paragraph


def align_books(source: Book, target: Book) -> Job[list[Link]]:
    """Links between segment ids. Every segment of both books is in exactly one, and they are in order."""
    return _align(_sentences(source), _sentences(target), source.language, target.language)


def align_files(source: Path, target: Path, source_language: str, target_language: str) -> Job[list[Pair]]:
    yield Progress("Reading")
    books = (
        read_book(source, language_code(source_language)),
        read_book(target, language_code(target_language)),
    )
    links = yield from align_books(*books)
    ours, theirs = (book.source() for book in books)
    return [
        Pair(
            " ".join(ours[k].plain for k in link.sources),
            " ".join(theirs[k].plain for k in link.targets),
            link.confidence,
        )
        for link in links
    ]


def align_lines(source: Path, target: Path, source_language: str, target_language: str) -> Job[list[Link]]:
    """Links between the lines of two files, counted from 0."""
    languages = language_code(source_language), language_code(target_language)
    return (yield from _align(_lines(source), _lines(target), *languages))


def _sentences(book: Book) -> list[_Sentence]:
    return [
        _Sentence(segment.id, segment.text.plain, segment is paragraph.segments[-1])
        for paragraph in book.paragraphs()
        for segment in paragraph.segments
    ]


def _lines(path: Path) -> list[_Sentence]:
    data = read_original(path).data
    try:
        text = decode(data)
    except CopiaError as error:
        raise CopiaError(f"Cannot read {path.name}: {error}") from error
    return [_Sentence(*line) for line in enumerate(text.removesuffix("\n").split("\n"))]


def _align(
    source: Sequence[_Sentence], target: Sequence[_Sentence], source_language: str, target_language: str
) -> Job[list[Link]]:
    yield Progress("Comparing the texts")
    worded = [[k for k, sentence in enumerate(side) if sentence.text.strip()] for side in (source, target)]
    texts = []
    for name, side, kept, language in zip(
        ("source", "translation"), (source, target), worded, (source_language, target_language), strict=True
    ):
        if not kept:
            raise CopiaError(f"The {name} is empty; choose a file with text in it.")
        sentences = [side[k].text for k in kept]
        _check_language(name, sentences, language)
        texts.append(Prose(sentences, [closes for k in kept if (closes := side[k].closes) is not None]))
    device = yield from choose_device()
    with ExitStack() as held:
        try:
            embed = held.enter_context(closing((yield from obtain_encoder(device.kind)))).embed
        except CopiaError as error:
            embed = None
            notice = f"Aligning without the sentence encoder, so more links will be wrong. {error}"
            yield Progress("Comparing the texts", notice=notice)
        links = yield from align(texts[0], texts[1], embed)
    return _with_blanks(links, source, target, worded)


def _with_blanks(
    links: Sequence[Link], source: Sequence[_Sentence], target: Sequence[_Sentence], worded: list[list[int]]
) -> list[Link]:
    """The links by id. A sentence with no text stands alone, unless it is in the middle of a link."""
    restored: list[Link] = []
    done = [0, 0]

    def take(side: int, end: int) -> tuple[int, ...]:
        start, done[side] = done[side], end
        return tuple(sentence.id for sentence in (source, target)[side][start:end])

    def blanks(ends: Sequence[int]) -> None:
        restored.extend(Link((k,), ()) for k in take(0, ends[0]))
        restored.extend(Link((), (k,)) for k in take(1, ends[1]))

    for link in links:
        members = link.sources, link.targets
        blanks([worded[side][each[0]] if each else done[side] for side, each in enumerate(members)])
        ours, theirs = (
            take(side, worded[side][each[-1]] + 1) if each else () for side, each in enumerate(members)
        )
        restored.append(Link(ours, theirs, link.confidence))
    blanks([len(source), len(target)])
    return restored


def _check_language(name: str, sentences: Sequence[str], language: str) -> None:
    """Refuse a text that is plainly in another of the languages whose commonest words Copia lists."""
    sample = sentences[:: len(sentences) // _SAMPLE + 1]
    words = [word for sentence in sample for word in WORD.findall(sentence[:1000].lower())]
    shares = {
        code: sum(word in common for word in words) / (len(words) + 50)
        for code in language_names()
        if (common := frozenset(rules("words", code)["common"].split()))
    }
    likeliest = max(shares, key=lambda code: shares[code])
    # A language without a list may share many words with a neighbour that has one, as Afrikaans does.
    if shares[likeliest] > (max(0.2, 2 * shares[language]) if language in shares else 0.45):
        raise CopiaError(
            f"The {name} is in {language_name(likeliest)}, not {language_name(language)}; "
            "check the languages and the order of the files."
        )
