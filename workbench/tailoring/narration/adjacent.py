"""The simple past for a compound one whose participle follows its auxiliary: `s’est levé` is `se leva`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import regex

from workbench.book.typography import Edit

_WORD_BEFORE = regex.compile(r"(?r)(?<!\p{L})\p{L}{1,2}[’ ]$")
_CLAUSE = regex.compile(r"[^.;:!?]*")
_NEAR = 24  # characters that hold the pronouns before a verb


class Adjacent:
    def __init__(self, table: Mapping[str, Any], lemmas: Mapping[str, str]) -> None:
        self._table, self._lemmas = table, lemmas
        self._with_be, self._never = frozenset(table["with_be"].split()), frozenset(table["never"].split())
        self._reflexive, self._vowel = regex.compile(table["reflexive"]), regex.compile(table["vowel"])
        self._agreement = regex.compile(table["agreement"])
        self._endings = sorted(table["endings"].items(), key=lambda each: -len(each[0]))
        self._verbs = regex.compile(
            r"(?<![\p{L}-])(?P<auxiliary>(?i:\L<auxiliaries>))(?:(?:-t)?-(?P<subject>\L<subjects>))?"
            rf"(?P<between>(?: (?:\L<between>|{table['adverb']})(?= ))*+) (?P<participle>\p{{Ll}}++)(?![’-])",
            auxiliaries=table["have"] + table["be"],
            subjects=table["subjects"].split(),
            between=table["between"].split(),
        )
        self._tag = regex.compile(table["tag"])
        self._joined = regex.compile(r" \L<joiners> (\p{Ll}++)(?![’-])", joiners=table["joiners"].split())
        self._third = lru_cache(20_000)(self._third_person)

    def edits(self, text: str, start: int, end: int) -> Iterator[Edit]:
        tag = self._tag.match(text, start, end) if start else None
        verbs = [each for each in self._verbs.finditer(text, start, end) if self._third(each["participle"])]
        for verb, later in zip(verbs, [*(each.start() for each in verbs[1:]), end], strict=False):
            yield from self._retold(text, verb, later, tag if tag and tag.end() == verb.start() else None)

    def _retold(
        self, text: str, verb: regex.Match[str], later: int, tag: regex.Match[str] | None
    ) -> list[Edit]:
        """`tag` is the pronoun between a speech and this verb, which belongs after the verb."""
        auxiliary, participle = verb["auxiliary"].lower(), verb["participle"]
        before, kind = text[max(verb.start() - _NEAR, 0) : verb.start()], self._table["have"]
        if auxiliary not in kind:
            kind = self._table["be"]
            if not (self._agreement.sub("", participle) in self._with_be or self._reflexive.search(before)):
                return []  # a passive or a state
        person = kind.index(auxiliary)
        past = self._past(participle, person)
        if (joint := self._joint(before, past, participle)) is None:
            return []
        subject = verb["subject"]
        if tag and not subject:
            joint, subject = (len(tag[1]), ""), self._table["elided"].get(tag[1], tag[1]).strip()
        if subject:
            past += f"-t-{subject}" if past.endswith("a") else f"-{subject}"
        past = past.capitalize() if verb["auxiliary"][0].isupper() else past
        edits = [(verb.start() - joint[0], verb.end(), joint[1] + past + verb["between"])]
        # Another participle may lean on this auxiliary. Only right after the first is that sure.
        clause = _CLAUSE.match(text, verb.end(), later)
        for other in self._joined.finditer(text, *(clause or verb).span()):
            if self._third(other[1]) and not other[1].endswith("it"):
                if other.start() != verb.end() or verb["between"] or kind is self._table["be"]:
                    return []
                edits.append((*other.span(1), self._past(other[1], person)))
        return edits

    def _joint(self, before: str, past: str, participle: str) -> tuple[int, str] | None:
        """How many characters of the word before give way, and to what. None if that cannot be known."""
        word = found[0] if (found := _WORD_BEFORE.search(before)) else ""
        elided, lower = self._table["elided"], word.lower()
        if self._vowel.match(past):
            new = ({full: short for short, full in elided.items() if full} | self._table["elides"]).get(lower)
        elif lower.endswith("’"):
            new = elided.get(lower)
            if new == "" and participle.endswith("e"):
                new = self._table["feminine"]
            if not new:
                return None
        else:
            new = None
        return (len(word), new.capitalize() if word[0].isupper() else new) if new else (0, "")

    def _past(self, participle: str, person: int) -> str:
        third = self._third(participle)
        ending = max(filter(third.endswith, self._table["persons"]), key=len)
        return third.removesuffix(ending) + str(self._table["persons"][ending][person])

    def _third_person(self, participle: str) -> str:
        """Empty for a word that is no participle."""
        if participle in self._never:
            return ""
        for form in (participle, self._agreement.sub("", participle)):
            for ending, new in self._endings:
                if f"^{form}".endswith(ending):
                    third = form.removesuffix(ending.lstrip("^")) + new
                    plural = max(filter(third.endswith, self._table["persons"]), key=len)
                    # No noun has the plural's ending, and the dictionary has it for every verb.
                    if third.removesuffix(plural) + self._table["persons"][plural][-1] in self._lemmas:
                        return str(third)
        return ""
