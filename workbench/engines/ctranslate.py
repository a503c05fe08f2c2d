"""The CPU decoder: CTranslate2 in int8, with one single-threaded worker for each core."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import Any

from workbench.engines.decoder import RESUMING_BEAMS, Hypothesis, Pieces, batches, honest_length
from workbench.engines.search import BEAM, WIDE, Search
from workbench.engines.shortlist import shortlist
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError

_BATCH_PIECES = 3600  # source pieces times beams; each step has a fixed cost, and each piece takes memory
_AHEAD = 8  # pieces that a beginning is taken to grow by, in sizing its batch
_FAILURES = (RuntimeError, ValueError, MemoryError, IndexError)  # what its C++ exceptions become


_among_others = False


def keep_to_one_core() -> None:
    """For a process that is one of several. Each further worker would keep buffers of its own."""
    global _among_others
    _among_others = True


def cores() -> int:
    if _among_others:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class CTranslateDecoder:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        import ctranslate2

        self._vocabulary = vocabulary
        # With a shortlist CTranslate2 can force the wrong piece, and M2M100 needs its language forced.
        listed = b"" if vocabulary.target_start else shortlist(folder, vocabulary)
        self._shortlisted = bool(listed)
        with ExitStack() as opened:
            # As streams, because each language has its own shortlist and CTranslate2 looks for one name.
            paths = (path for pattern in ("model.bin", "*.json") for path in folder.glob(pattern))
            files = {path.name: opened.enter_context(path.open("rb")) for path in paths}
            self._model = ctranslate2.Translator(
                folder.name,
                files=files | {"vmap.txt": BytesIO(listed)},
                compute_type="int8",
                inter_threads=cores(),
                intra_threads=1,
                max_queued_batches=-1,
            )

    def decode(self, sentences: Sequence[Pieces], search: Search) -> list[tuple[Hypothesis, ...]]:
        if search.kind not in (BEAM, WIDE):
            raise CopiaError(f"Copia has no search called {search.kind!r}; use beam.")
        start, end = list(self._vocabulary.target_start), self._vocabulary.end

        def submit(batch: list[int]) -> Any:
            return self._model.translate_batch(
                [list(sentences[index]) for index in batch],
                target_prefix=[start] * len(batch) if start else None,
                asynchronous=True,
                beam_size=search.width,
                patience=max(1, search.candidates / search.width),
                num_hypotheses=search.candidates,
                use_vmap=self._shortlisted,
                max_input_length=0,
                max_decoding_length=self._limit(sentences[batch[0]]),
                return_end_token=True,
                return_scores=True,
            )

        def hypothesis(pieces: list[str], score: float) -> Hypothesis:
            finished = pieces[-1:] == [end]
            return Hypothesis(tuple(pieces[len(start) : len(pieces) - finished]), score, finished)

        results = _run(submit, [len(sentence) for sentence in sentences], _BATCH_PIECES // search.width)
        return [tuple(map(hypothesis, each.hypotheses, each.scores)) if each else () for each in results]

    def score(self, pairs: Sequence[tuple[Pieces, Pieces]]) -> list[tuple[float, ...]]:
        start = list(self._vocabulary.target_start)

        def submit(batch: list[int]) -> Any:
            sources = [list(pairs[index][0]) for index in batch]
            targets = [[*start, *pairs[index][1]] for index in batch]
            return self._model.score_batch(sources, targets, asynchronous=True, max_input_length=0)

        # Scoring holds every position's logits at once, so its batches are smaller.
        results = _run(submit, [len(target) for _, target in pairs], _BATCH_PIECES // 36)
        return [
            tuple(each.log_probs[len(start) : len(start) + len(target)]) if each else ()
            for each, (_, target) in zip(results, pairs, strict=True)
        ]

    def foresee(self, source: Pieces, begun: Pieces, last: int) -> list[Sequence[float]]:
        import numpy

        forced = [*self._vocabulary.target_start, *begun]
        [result] = self._model.translate_batch(
            [list(source)],
            target_prefix=[forced],
            beam_size=1,
            max_input_length=0,
            max_decoding_length=len(forced) + 1,
            return_end_token=True,
            return_logits_vocab=True,
        )
        steps = (numpy.array(step).ravel() for step in result.logits[0][len(forced) - last :])
        return [(logits - numpy.logaddexp.reduce(logits)).tolist() for logits in steps]

    def complete(
        self, pairs: Sequence[tuple[Pieces, Pieces]], beams: int = 1, most: int | None = None, budget: int = 0
    ) -> list[tuple[str, ...] | None]:
        forced = [[*self._vocabulary.target_start, *begun] for _, begun in pairs]

        # With no shortlist: CTranslate2 looks forced pieces up in the last one, and so forces others.
        def submit(batch: list[int]) -> Any:
            sources, begun = [list(pairs[index][0]) for index in batch], len(forced[batch[0]])
            limit = self._limit(max(sources, key=len), begun)
            return self._model.translate_batch(
                sources,
                target_prefix=[forced[index] for index in batch],
                asynchronous=True,
                beam_size=beams,
                max_input_length=0,
                max_decoding_length=limit if most is None else min(limit, begun + most),
                return_end_token=True,
            )

        results = _run(
            submit, [len(pieces) + _AHEAD for pieces in forced], budget or _BATCH_PIECES // beams // 2
        )
        return [
            tuple(each.hypotheses[0][len(begun) :][:most]) if each else None
            for each, begun in zip(results, forced, strict=True)
        ]

    def resume(self, source: Pieces, beginnings: Sequence[Pieces]) -> list[tuple[str, ...] | None]:
        # Somebody is waiting, so every core gets a share.
        longest = len(self._vocabulary.target_start) + max(map(len, beginnings), default=0) + _AHEAD
        budget = longest * -(-len(beginnings) // cores())
        return self.complete([(source, begun) for begun in beginnings], RESUMING_BEAMS, budget=budget)

    def _limit(self, source: Pieces, begun: int = 0) -> int:
        return min(honest_length(source, begun), self._vocabulary.max_pieces)


def _run(submit: Any, lengths: list[int], budget: int) -> list[Any]:
    """Every input's result, or None. The members of a batch that fails are tried again one by one."""
    results: list[Any] = [None] * len(lengths)
    waiting = list(batches(lengths, budget))
    while waiting:
        pending, failed = [], []
        for batch in waiting:
            try:
                pending.append((batch, submit(batch)))
            except _FAILURES:
                failed.append(batch)
        for batch, futures in pending:
            try:
                for index, future in zip(batch, futures, strict=True):
                    results[index] = future.result()
            except _FAILURES:
                failed.append(batch)
        waiting = [[index] for batch in failed if len(batch) > 1 for index in batch]
    return results
