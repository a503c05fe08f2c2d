"""The simple past for a compound one whose participle ends the clause: `hat ihn angesehen`, `sah ihn an`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import regex

from workbench.book.typography import Edit

_TOKEN = regex.compile(r"\p{L}+(?:[-’]\p{L}+)*|\d+|(?<!\b\p{Lu}\p{Ll}{0,2})\.|[^\s.]")
_Clause = Sequence[regex.Match[str]]


class Bracket:
    def __init__(self, table: Mapping[str, Any], lemmas: Mapping[str, str]) -> None:
        self._table, self._lemmas = table, lemmas
        self._words = {
            name: frozenset(table[name].split())
            for name in ("with_be", "joiners", "objects", "stops", "never", "modals")
        }
        self._auxiliaries = frozenset(table["have"] + table["be"])
        self._any = regex.compile(r"\b\L<words>\b", words=self._auxiliaries)
        self._strong = dict(pair.split(":") for pair in table["strong"].split())
        self._particles, self._prefixes = ["", *table["particles"].split()], table["prefixes"].split()
        self._parts = lru_cache(20_000)(self._parted)

    def edits(self, text: str, start: int, end: int, _gender: str) -> Iterator[Edit]:
        if not self._any.search(text, start, end):
            return
        clauses: list[list[regex.Match[str]]] = [[]]
        joints: list[str] = []  # what follows each clause
        for token in _TOKEN.finditer(text, start, end):
            if token[0][0].isalnum() and token[0] not in self._words["joiners"]:
                clauses[-1].append(token)
            elif clauses[-1]:
                clauses.append([])
                joints.append(token[0])
        modal = any(token[0].lower() in self._words["modals"] for clause in clauses for token in clause)
        for index, clause in enumerate(filter(None, clauses)):
            closing = clause[-1][0]
            if modal and closing == self._table["have"][-1]:
                continue  # `muss es gesehen haben`
            joined = index and (joints[index - 1] in self._words["joiners"] or closing in self._auxiliaries)
            if joined and self._leans(clauses[index - 1]):
                continue  # `gesehen und gehört hat`
            later = ((joints[k - 1], clauses[k]) for k in range(index + 1, len(clauses)))
            yield from self._retold(clause, later)

    def _retold(self, clause: _Clause, later: Iterator[tuple[str, _Clause]]) -> list[Edit]:
        words = [token[0] for token in clause]
        at = next((index for index, word in enumerate(words) if word in self._auxiliaries), None)
        if at is None or len(words) < 2:
            return []
        auxiliary = words[at]
        telltales = " ".join(
            [self._table["earlier"], *(self._table["unsure"].get(word, "") for word in words)]
        )
        if not set(telltales.split()).isdisjoint(map(str.lower, words)):
            return []
        if auxiliary == self._table["have"][0] and self._table["speaker"] not in map(str.lower, words):
            return []
        if at == len(words) - 1:  # a subordinate clause, whose verb stays last and whole
            past = self._past(words[-2], auxiliary)
            return [(clause[-2].start(), clause[-1].end(), "".join(past))] if past else []
        if not (edits := self._opened(clause[at + 1 :], auxiliary, clause[at].span())):
            return []
        for joint, other in later:
            if not (joint == "," or joint in self._words["joiners"]) or not self._leans(other):
                break
            # It shares the auxiliary, so it needs a verb of its own now, and that stands first.
            shared = joint != "," and (len(other) == 1 or other[0][0] in self._words["objects"])
            if not (more := self._opened(other, auxiliary, None) if shared else []):
                return []
            edits += more
        return edits

    def _opened(self, rest: _Clause, auxiliary: str, place: tuple[int, int] | None) -> list[Edit]:
        """Takes the verb from the end of a clause to its auxiliary's place, or else to its front."""
        middle, last = [token[0] for token in rest[:-1]], rest[-1]
        past = self._past(last[0], auxiliary)
        if (
            not past
            or not self._words["stops"].isdisjoint(middle)
            or middle[-1:] == [self._table["infinitive"]]
        ):
            return []
        particle, verb = past
        if not (middle or place):
            return [(*last.span(), f"{verb} {particle}".rstrip())]
        front = (*place, verb) if place else (rest[0].start(), rest[0].start(), f"{verb} ")
        return [front, (last.start() - (not particle), last.end(), particle)]

    def _leans(self, clause: _Clause) -> bool:
        """Whether it ends in a participle and has no verb to carry it."""
        words = [token[0] for token in clause]
        return bool(words and self._parts(words[-1])) and self._words["stops"].isdisjoint(words)

    def _past(self, participle: str, auxiliary: str) -> tuple[str, str] | None:
        """Its particle, and the verb."""
        if not (parts := self._parts(participle)):
            return None
        (particle, verb), kind = parts, self._table["have"]
        if auxiliary in kind:
            verb = self._table["with_have"].get(participle, verb)
        elif verb in self._words["with_be"]:
            kind = self._table["be"]
        else:
            return None  # a state
        return particle, _plural(verb) if auxiliary == kind[-1] else verb

    def _parted(self, participle: str) -> tuple[str, str] | None:
        if participle in self._words["never"] or not participle.islower():
            return None
        for particle in filter(participle.startswith, self._particles):
            for verb in self._pasts(participle.removeprefix(particle)):
                if verb in self._lemmas or _plural(verb) in self._lemmas:
                    return particle, verb
        return None

    def _pasts(self, participle: str) -> Iterator[str]:
        if whole := self._table["whole"].get(participle):
            yield whole
        for prefix in filter(participle.startswith, [self._table["mark"], *self._prefixes]):
            stem, kept = participle.removeprefix(prefix), "" if prefix == self._table["mark"] else prefix
            if stem in self._strong:
                yield kept + self._strong[stem]
            elif stem.endswith("t") and self._is_weak(kept + stem):
                yield f"{kept}{stem}e"
        if participle.endswith(self._table["bare"]):
            yield f"{participle}e"

    def _is_weak(self, stem: str) -> bool:
        """An adjective takes the same ending as a weak verb's past, but has no infinitive."""
        return any(stem[:-1] + ending in self._lemmas for ending in ("en", "n"))


def _plural(verb: str) -> str:
    return verb + ("n" if verb.endswith("e") else "en")
