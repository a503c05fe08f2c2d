"""The files of a fairseq model, wherever in its folder a researcher has left them."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import CopiaError

SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")  # begin every dictionary, though no file lists them

_DEPTH = 2  # folders down, as in data-bin/novels.en-de/
_PREFERRED = ("checkpoint_best.pt", "model.pt", "checkpoint_last.pt")
_ROLES = (("src", "source"), ("tgt", "trg", "target"))
_COVERED = 0.95  # of a dictionary's occurrences; the rest are characters that SentencePiece left out

Dictionary = list[tuple[str, int]]  # each piece and its count, without the special ones


def refusal(folder: Path, reason: str, way_out: str) -> CopiaError:
    return CopiaError(f"Copia cannot use the fairseq model in {folder} because {reason}; {way_out}.")


@dataclass(frozen=True, slots=True)
class FairseqFolder:
    folder: Path

    def checkpoints(self) -> list[Path]:
        return self._nearest(r".+\.pt")

    def checkpoint(self) -> Path:
        found = self.checkpoints()
        named = ([file for file in found if file.name.lower() == name] for name in _PREFERRED)
        if len(found := next(filter(None, named), found)) > 1:
            way_out = "call the one to use model.pt, or give its own folder"
            raise refusal(self.folder, f"it has several checkpoints ({self._listed(found)})", way_out)
        return found[0]

    def files(self) -> list[Path]:
        """All that a conversion may read."""
        return [self.checkpoint(), *self._dictionary_files(), *self._splitter_files()]

    def binarized_pair(self) -> tuple[str, str] | None:
        """The languages as fairseq infers them where it is not told: from names like train.en-de.en.bin."""
        names = (file.name for file in self._dictionary_files()[0].parent.iterdir())
        pairs = {(m[1], m[2]) for name in names if (m := re.match(r"\w+\.(\w+)-(\w+)\.\w+\.idx$", name))}
        return pairs.pop() if len(pairs) == 1 else None

    def dictionaries(
        self, languages: tuple[str, str], sizes: tuple[int, int], joined: bool
    ) -> list[Dictionary]:
        """The source's and the target's. `sizes` are the rows of their embeddings, which may be `joined`."""
        every = {file: self._read(file) for file in self._dictionary_files()}
        chosen = []
        for side, size in enumerate(sizes):
            files = _named(every, languages[side], side) or _unnamed(every, languages) or list(every) * joined
            fitting = [every[file] for file in files if len(every[file]) + len(SPECIALS) == size]
            name = _ROLES[side][-1]
            if not fitting:
                reason = f"it has no {name} dictionary of the checkpoint's {size - len(SPECIALS):,} lines"
                raise refusal(
                    self.folder, reason, "add the one that it was trained with, or call a joined one dict.txt"
                )
            if len({tuple(piece for piece, _ in each) for each in fitting}) > 1:
                reason = f"it is not clear which of {self._listed(files)} is the {name} dictionary"
                raise refusal(self.folder, reason, "call them dict.src.txt and dict.tgt.txt")
            chosen.append(fitting[0])
        return chosen

    def splitters(self, languages: tuple[str, str], dictionaries: list[Dictionary]) -> list[bytes]:
        """The source's SentencePiece model and the target's, told apart by name or else by their pieces."""
        every = {file: pieces for file in self._splitter_files() if (pieces := _pieces(file))}
        named = [_named(every, language, side) for side, language in enumerate(languages)]
        chosen = []
        for side, dictionary in enumerate(dictionaries):
            # A joined dictionary holds the other side's pieces too.
            joined = named[side] and dictionaries[0] == dictionaries[1]
            others = frozenset[str]().union(*(every[file] for file in named[1 - side] if joined))
            files = named[side] or _unnamed(every, languages) or list(every)
            fitting = {file.read_bytes() for file in files if _covers(every[file] | others, dictionary)}
            name = _ROLES[side][-1]
            if not fitting:
                reason = f"it has no SentencePiece model that makes the pieces of its {name} dictionary"
                way_out = (
                    "add the one that split its training data (if there are two, as src.model and tgt.model)"
                )
                raise refusal(self.folder, reason, way_out)
            if len(fitting) > 1:
                reason = f"it is not clear which of {self._listed(files)} splits the {name}"
                raise refusal(self.folder, reason, "keep one, or call them src.model and tgt.model")
            chosen.append(fitting.pop())
        return chosen

    def _dictionary_files(self) -> list[Path]:
        if not (files := self._nearest(r"(.*[._-])?dict([._-].*)?\.txt")):
            way_out = "copy dict.*.txt from its data-bin, or give the folder that holds both"
            raise refusal(self.folder, "it has no dictionary", way_out)
        return files

    def _splitter_files(self) -> list[Path]:
        if not (files := self._nearest(r".+\.(model|spm)")):
            way_out = "add its .model or .spm file (subword-nmt and fastBPE codes are not read)"
            raise refusal(self.folder, "it has no SentencePiece model", way_out)
        return files

    def _nearest(self, pattern: str) -> list[Path]:
        """The matching files at the least depth that has any."""
        # What lies in the working folder of `copia train` is unfinished.
        folders, unfinished = [self.folder], self.folder / "work"
        for _ in range(_DEPTH + 1):
            readable = (folder for folder in folders if os.access(folder, os.R_OK | os.X_OK))
            paths = sorted(path for folder in readable for path in folder.glob("[!.]*") if path != unfinished)
            if files := [path for path in paths if re.fullmatch(pattern, path.name, re.I) and path.is_file()]:
                return files
            folders = [path for path in paths if path.is_dir()]
        return []

    def _read(self, file: Path) -> Dictionary:
        try:
            with file.open(encoding="utf-8-sig") as lines:
                rows = [line.rstrip().removesuffix(" #fairseq:overwrite") for line in lines]
            return [(piece, int(count)) for piece, count in (row.rsplit(" ", 1) for row in rows if row)]
        except ValueError as error:
            reason = f"{file.name} is not UTF-8 with a piece, a space and a count on each line"
            raise refusal(self.folder, reason, "copy it from the data-bin again") from error

    def _listed(self, files: list[Path]) -> str:
        return ", ".join(str(file.relative_to(self.folder)) for file in files[:4]) + "…" * (len(files) > 4)


def _named(files: Iterable[Path], language: str, side: int) -> list[Path]:
    """Those whose names give this side's role, or else its language; `spm.en-de.model` gives neither."""
    for words in (_ROLES[side], (language,) if language else ()):
        pattern = rf"(?<![a-z0-9-])({'|'.join(map(re.escape, words))})(?![a-z0-9-])"
        if words and (found := [file for file in files if re.search(pattern, file.stem, re.I)]):
            return found
    return []


def _unnamed(files: Iterable[Path], languages: tuple[str, str]) -> list[Path]:
    taken = {*_named(files, languages[0], 0), *_named(files, languages[1], 1)}
    return [file for file in files if file not in taken]


def _pieces(file: Path) -> frozenset[str]:
    """None of a file that is another program's .model."""
    import sentencepiece

    try:
        splitter = sentencepiece.SentencePieceProcessor(model_proto=file.read_bytes())
        return frozenset(splitter.id_to_piece(list(range(splitter.get_piece_size()))))
    except RuntimeError:
        return frozenset()


def _covers(pieces: frozenset[str], dictionary: Dictionary) -> bool:
    # Tags, which may be put in after splitting, and fairseq's padding are no sign either way.
    counted = [
        (piece, max(count, 1))
        for piece, count in dictionary
        if not re.fullmatch(r"<.+>|madeupword\d+", piece)
    ]
    return sum(count for piece, count in counted if piece in pieces) >= _COVERED * sum(
        count for _, count in counted
    )
