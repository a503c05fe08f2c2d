"""The simple past for a compound one whose participle follows its auxiliary: `s’est levé` is `se leva`."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import regex

from workbench.book.typography import Edit

_WORD_BEFORE = regex.compile(r"(?r)(?:(?<!\p{L})(?:\p{L}{1,2}[’ ]|que )|qu’)$")
_CLAUSE = regex.compile(r"[^.;:!?]*")
_NEAR = 60  # characters that hold the conjunction, subject and pronouns before a verb


class Adjacent:
    def __init__(self, table: Mapping[str, Any], lemmas: Mapping[str, str]) -> None:
        self._table, self._lemmas = table, lemmas
        self._with_be, self._never = frozenset(table["with_be"].split()), frozenset(table["never"].split())
        self._reflexive, self._vowel = regex.compile(table["reflexive"]), regex.compile(table["vowel"])
        self._agreement = regex.compile(table["agreement"])
        self._endings = sorted(table["endings"].items(), key=lambda each: -len(each[0]))
        self._verbs = regex.compile(
            r"(?<![\p{L}-])(?P<auxiliary>(?i:\L<auxiliaries>))(?:(?:-t)?-(?P<subject>\L<subjects>))?"
            rf"(?P<between>(?: (?:{table['adverb']}|\L<between>)(?= ))*+) (?P<participle>\p{{Ll}}++)(?![’-])",
            auxiliaries=table["have"] + table["be"],
            subjects=table["subjects"].split(),
            between=table["between"].split(),
        )
        self._tag = regex.compile(table["tag"])
        self._object, self._earlier = regex.compile(table["object"]), regex.compile(table["earlier"])
        self._joined = regex.compile(
            r" (?P<carrier>(?:\p{L}+’)?\L<carriers>)\b|(?:(?P<joiner>,?(?: \L<joiners>){1,2})|,)"
            r"(?P<between>(?: \L<between>(?= )){0,3}+)(?= (?!\L<subjects>\b)(?P<word>\p{Ll}++)(?![’-])"
            r"(?P<object> (?:\L<articles> |l’))?)",
            **{
                name: table[name].split()
                for name in ("carriers", "joiners", "between", "subjects", "articles")
            },
        )
        self._third = lru_cache(20_000)(self._third_person)

    def edits(self, text: str, start: int, end: int, gender: str) -> Iterator[Edit]:
        """`gender` is that of the source's object pronoun, if it is known."""
        tag = self._tag.match(text, start, end) if start else None
        verbs = [each for each in self._verbs.finditer(text, start, end) if self._third(each["participle"])]
        for verb, later in zip(verbs, [*(each.start() for each in verbs[1:]), end], strict=False):
            yield from self._retold(
                text, verb, later, tag if tag and tag.end() == verb.start() else None, gender
            )

    def _retold(
        self, text: str, verb: regex.Match[str], later: int, tag: regex.Match[str] | None, gender: str
    ) -> list[Edit]:
        """`tag` is the pronoun between a speech and this verb, which belongs after the verb."""
        auxiliary, participle = verb["auxiliary"].lower(), verb["participle"]
        before, kind = text[max(verb.start() - _NEAR, 0) : verb.start()], self._table["have"]
        if self._earlier.search(before) or (verb["auxiliary"] == "A" and not verb["subject"]):
            return []  # the second is `À`, as it is often printed
        if auxiliary not in kind:
            kind = self._table["be"]
            if not (self._agreement.sub("", participle) in self._with_be or self._reflexive.search(before)):
                return []  # a passive or a state
        elif participle.endswith(("e", "es")) and not self._object.search(before):
            return []
        person = kind.index(auxiliary)
        past = self._past(participle, person)
        if (joint := self._joint(before, past, "feminine" if participle.endswith("e") else gender)) is None:
            return []
        subject = verb["subject"]
        if tag and not subject and participle in self._table["saying"].split():
            joint, subject = (len(tag[1]), ""), self._table["elided"].get(tag[1], tag[1]).strip()
        if subject:
            past += f"-t-{subject}" if past.endswith("a") else f"-{subject}"
        past = past.capitalize() if verb["auxiliary"][0].isupper() else past
        edits = [(verb.start() - joint[0], verb.end(), joint[1] + past + verb["between"])]
        leaning = self._leaning(text, verb, later, person, having=kind is self._table["have"])
        return [] if leaning is None else edits + leaning

    def _leaning(
        self, text: str, verb: regex.Match[str], later: int, person: int, *, having: bool
    ) -> list[Edit] | None:
        """For the participles that share this verb's auxiliary. None if one of them may be an adjective."""
        edits: list[Edit] = []
        last, doubtful = verb.end(), False
        for other in self._joined.finditer(text, *(_CLAUSE.match(text, last, later) or verb).span()):
            if other["carrier"]:
                break
            if not self._third(word := other["word"]):
                continue
            governs = other["object"] and not word.endswith(("e", "es"))
            follows = other["joiner"] and other.start() == last and not word.endswith("it")
            if having and (governs or follows) and not (verb["between"] or other["between"] or doubtful):
                edits.append((*other.span("word"), self._past(word, person)))
                last = other.end("word")
            elif governs or (other["joiner"] and not word.endswith("it")):
                return None
            else:
                doubtful = True
        return edits

    def _joint(self, before: str, past: str, gender: str) -> tuple[int, str] | None:
        """How many characters of the word before give way, and to what. None if that cannot be known."""
        word = found[0] if (found := _WORD_BEFORE.search(before)) else ""
        elided, lower = self._table["elided"], word.lower()
        if lower.endswith("’") and lower not in elided:
            return None
        if self._vowel.match(past):
            new = ({full: short for short, full in elided.items() if full} | self._table["elides"]).get(lower)
        elif lower.endswith("’"):
            new = elided.get(lower)
            if new == "" and gender:
                new = self._table[gender]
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
                    if third == self._table["impersonal"]:
                        return str(third)
                    plural = max(filter(third.endswith, self._table["persons"]), key=len)
                    # No noun has the plural's ending, and the dictionary has it for every verb.
                    if third.removesuffix(plural) + self._table["persons"][plural][-1] in self._lemmas:
                        return str(third)
        return ""
