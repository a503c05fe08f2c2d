"""Put a translated sentence into another form of address, by its language's rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import regex

from workbench.book.address import OPENING, Address
from workbench.book.inflection import dictionary
from workbench.book.languages import rules

_MOST = 8  # versions of a sentence; the model has to score each
_FIELD = regex.compile(r"\{(\w+)(?::(\w+))?\}")
_FIRST_LETTER = regex.compile(OPENING + r"\p{Ll}")


@dataclass(frozen=True, slots=True)
class _Rule:
    pattern: regex.Pattern[str]
    templates: list[str]


class Recaster:
    def __init__(self, language: str, form: Address) -> None:
        table = rules("recasting", language)
        parts = {**table["parts"], "opening": OPENING}
        self._rules = [
            _Rule(regex.compile(_filled(written, parts), regex.VERBOSE), templates)
            for written, *templates in table[form]
        ]
        self._endings = {name: _endings(listed) for name, listed in table["endings"].items()}
        self._of_present: list[str] = table["of_present"]
        self._lemmas = dictionary(language) if self._rules else {}
        self.has_rules = bool(self._rules)

    def versions(self, text: str) -> list[str]:
        """One for each way to settle what the rules leave open. Words that no rule fits stay as they are."""
        versions = [text]
        for rule in self._rules:
            versions = list(islice((new for old in versions for new in self._applied(rule, old, 0)), _MOST))
        return list(dict.fromkeys(_FIRST_LETTER.sub(_capital, each) for each in versions))

    def _applied(self, rule: _Rule, text: str, start: int) -> Iterator[str]:
        for match in rule.pattern.finditer(text, start, overlapped=True):
            written = (self._written(template, match) for template in rule.templates)
            if ways := [way for way in written if way is not None]:
                for way in ways:
                    head = text[: match.start()] + way
                    yield from self._applied(rule, head + text[match.end() :], len(head))
                return
        yield text

    def _written(self, template: str, match: regex.Match[str]) -> str | None:
        """None if it needs a form of a word that has no such form, and so is no verb."""
        words = {
            field[0]: self._conjugated(match[field[1]], field[2]) if field[2] else match[field[1]] or ""
            for field in _FIELD.finditer(template)
        }
        return None if None in words.values() else _FIELD.sub(lambda field: words[field[0]] or "", template)

    def _conjugated(self, verb: str, table: str) -> str | None:
        verb, endings = f"^{verb.lower()}", self._endings[table]
        for cut in range(len(verb)):
            for sign, new in endings.get(verb[cut:], ()):
                form = verb[1:cut] + new
                if sign == "=":
                    return form if new else None
                if self._is_form_of(form, verb[1:], present=table in self._of_present):
                    return form
        return None

    def _is_form_of(self, form: str, verb: str, *, present: bool) -> bool:
        lemma, own = self._lemmas.get(verb), self._lemmas.get(form)
        if lemma and own and lemma[:-1] == verb[:-1]:
            # A form has one lemma, and a present tense's may be a noun: `tu montres`, `les montres`.
            return own == lemma or form.startswith(verb[:-1])
        return lemma is not None and own == lemma and not present


def _capital(letter: regex.Match[str]) -> str:
    """Only at the start or after a stop: a word after a closing quotation mark carries its sentence on."""
    before = letter.string[: letter.start()]
    opens = before.rstrip()[-1:] in ("", ".", "!", "?") or not any(map(str.isalnum, before))
    return letter[0].upper() if opens else letter[0]


def _filled(pattern: str, parts: Mapping[str, str]) -> str:
    for name, part in parts.items():
        pattern = pattern.replace(f"{{{name}}}", f"(?:{part})")
    return pattern


def _endings(listed: str) -> dict[str, list[tuple[str, str]]]:
    entries = (regex.split("([=>])", entry) for entry in listed.split())
    return {old: [(sign, each) for each in new.split("/")] for old, sign, new in entries}
