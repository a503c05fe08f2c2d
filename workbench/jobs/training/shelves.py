"""Folders of books as passages of prose, and as the engine translates them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mode

from workbench.book.languages import language_name, rules
from workbench.book.structure import ParagraphKind
from workbench.engines.models import Model
from workbench.errors import CopiaError
from workbench.formats import format_of, read_book
from workbench.jobs.guessing import guess_language
from workbench.jobs.training.synthesis import Passage, first_choices
from workbench.progress import Job, Progress
from workbench.training.folder import files_under

_LONGEST_PASSAGE = 20  # sentences; a book with no paragraph breaks can still be sampled
_TELLING_LENGTH = 60  # characters from which two books do not share a sentence by chance
_COPIED_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Volume:
    name: str  # its file's, without the extension
    passages: tuple[Passage, ...]

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(sentence for passage in self.passages for sentence in passage)

    @property
    def words(self) -> int:
        return sum(map(_words, self.passages))

    def excerpt(self, words: int) -> "Volume":
        """About so many words, in passages spread evenly from the first page to the last."""
        total, seen, taken = self.words, 0, 0
        kept = []
        for passage in self.passages:
            seen += _words(passage)
            if taken * total < words * seen:
                kept.append(passage)
                taken += _words(passage)
        return replace(self, passages=tuple(kept))


def _words(passage: Passage) -> int:
    return sum(len(sentence.split()) for sentence in passage)


def book_files(places: Sequence[Path]) -> dict[Path, str]:
    """The files given, and the books in and under the folders given, each with a name."""
    files = {}
    for place in places:
        if not place.exists():
            raise CopiaError(f"There is no folder or file {place}; check its name.")
        if not place.is_dir():
            files[place] = place.stem
            continue
        within = (path.relative_to(place) for path in files_under(place))
        if not (books := list(filter(_is_book, within))):
            raise CopiaError(f"{place} has no book in a format that Copia reads; choose another folder.")
        files |= {place / path: path.with_suffix("").as_posix() for path in books}
    return files


def _is_book(path: Path) -> bool:
    """An exchange file is none: which of its two languages is meant is not known."""
    known = format_of(path.name)
    return bool(known and known.holds_books and not known.holds_units)


def read_shelf(places: Sequence[Path], language: str, words: int) -> Job[list[Volume]]:
    """Each book's prose, cut to an equal share of `words`. A second draft or format of a book is left out."""
    files = book_files(places)
    volumes = []
    owners: dict[int, Path] = {}  # by the hash of a long sentence
    for done, (path, name) in enumerate(files.items()):
        progress = Progress("Reading", done, len(files), "books")
        yield progress
        if (found := guess_language(path)) and found != language and rules("words", language)["common"]:
            raise CopiaError(
                f"{path.name} seems to be in {language_name(found)}, not {language_name(language)}; "
                "check the language, and keep each language's books in a folder of their own."
            )
        volume = Volume(name.casefold(), _prose(path, language))
        telling = {hash(sentence) for sentence in volume.sentences if len(sentence) >= _TELLING_LENGTH}
        shared = [owners[sentence] for sentence in telling if sentence in owners]
        if not volume.passages:
            yield replace(progress, notice=f"Left out {path}, which has no prose.")
        elif len(shared) > _COPIED_SHARE * len(telling):
            yield replace(progress, notice=f"Left out {path}, which repeats {mode(shared)}.")
        else:
            owners |= dict.fromkeys(telling, path)
            volumes.append(volume.excerpt(-(-words // len(files))))
    return volumes


def _prose(path: Path, language: str) -> tuple[Passage, ...]:
    return tuple(
        tuple(segment.text.plain for segment in paragraph.segments[start : start + _LONGEST_PASSAGE])
        for paragraph in read_book(path, language).paragraphs()
        if paragraph.kind is ParagraphKind.PROSE
        for start in range(0, len(paragraph.segments), _LONGEST_PASSAGE)
    )


def translated(volumes: Sequence[Volume], model: Model, source: str, target: str) -> Job[list[Volume]]:
    """The engine's first choices, faults and all. A sentence that it fails on is left out."""
    every = [passage for volume in volumes for passage in volume.passages]
    found = iter((yield from first_choices(every, model, source, target)))
    return [
        Volume(volume.name, tuple(tuple(filter(None, next(found))) for _ in volume.passages))
        for volume in volumes
    ]
