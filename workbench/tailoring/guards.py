"""Why a change may not be made to the plain rendering, however much variety it would add."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from workbench.book.candidate import Candidate
from workbench.book.glosses import glosses
from workbench.book.languages import rules
from workbench.tailoring import harms
from workbench.tailoring.changes import Change, changed
from workbench.tailoring.choice import Choice
from workbench.tailoring.harms import Sentence, Standard
from workbench.tailoring.lexicon import lexicon
from workbench.tailoring.repetition import Repetition
from workbench.tailoring.sense import changed_sense, look_alike

_DOUBTFUL = 2.5  # nats; most candidates that fall further behind than this have another sense
_INNER_CAPITAL = regex.compile(r"(?<=\p{L} )\p{Lu}\p{Ll}+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


class Guards:
    """Judges the candidates of one book. Each is held to the usual candidate of its segment."""

    def __init__(self, choices: Sequence[Choice], source_language: str, target_language: str) -> None:
        source, self._language = lexicon(source_language), lexicon(target_language)
        self._choices, self._glosses = choices, glosses(source_language, target_language)
        self._sources = [source.wording(choice.source.plain) for choice in choices]
        self._plains = [self._language.wording(each.candidates[each.usual].text.plain) for each in choices]
        self._repetition = Repetition(self._sources, self._plains, source, self._language)
        self._vocabulary = {token for plain in self._plains for token in plain.written}
        self._skeletons = set(map(self._language.skeleton, self._vocabulary))
        spellings = {written for wording in self._sources for written in wording.written.values()}
        self._foreign = {written.casefold() for written in spellings} - self._vocabulary
        self._capitalised = {written.casefold() for written in spellings if written.istitle()} - spellings
        self._names_by_case = not rules("words", source_language)["capital_nouns"]
        self._standards: dict[int, Standard] = {}

    def allows(self, change: Change) -> bool:
        if change.candidate is not None:
            return not self.barred(change.segment, change.candidate)
        # The list vouches for a synonym's sense and grammar, but knows nothing of this book.
        choice, standard = self._choices[change.segment], self._standard(change.segment)
        candidate = Candidate(changed(choice, [change]))
        sentence = Sentence.read(candidate, self._language.wording(candidate.text.plain), self._language)
        terms = [
            word for term in choice.terms for word in self._language.wording(term.target).written.values()
        ]
        gone = self._language.wording(change.old).written.values()
        return not (
            any(self._language.is_inflection(word, term) for word in gone for term in terms)
            or harms.changed_name(sentence, standard)
            or harms.changed_meaning(sentence, standard.plain)
            or harms.lost_repetition(sentence, standard.echoes)
            or harms.stutter(sentence, standard.plain)
        )

    def barred(self, segment: int, index: int) -> str | None:
        """Why a candidate is never chosen, as a phrase that completes "It ...". None if it may be."""
        choice = self._choices[segment]
        if index == choice.usual:
            return None
        if index in choice.astray:
            return "has another form of address than is set"
        if neglected := choice.neglected(index):
            return f"lacks the glossary’s “{neglected[0].target}” for “{neglected[0].source}”"
        candidate = choice.candidates[index]
        if not (candidate.sound or set(candidate.flags) <= set(choice.candidates[choice.usual].flags)):
            return f"failed a check ({', '.join(candidate.flags)})"
        if choice.sacrifice(index) > _DOUBTFUL:
            return "is far less likely, in the model's view"
        standard = self._standard(segment)
        sentence = Sentence.read(candidate, self._language.wording(candidate.text.plain), self._language)
        return (
            harms.changed_name(sentence, standard)
            or harms.changed_meaning(sentence, standard.plain)
            or harms.lost_repetition(sentence, standard.echoes)
            or self._false_variety(sentence, standard)
            or harms.stutter(sentence, standard.plain)
            or harms.changed_content(sentence, standard, self._language, counted=not self._glosses)
            or harms.changed_grammar(sentence, standard.plain, self._language)
            or harms.changed_form(sentence, standard.plain)
            or self._other_sense(sentence, standard)
        )

    def _other_sense(self, sentence: Sentence, standard: Standard) -> str | None:
        ours, theirs = sentence.wording, standard.plain.wording
        if not self._language.negation:
            differing = list(sentence.counts.keys() ^ standard.plain.counts.keys())
            if self._language.content(differing) != differing or _UNSPACED.search("".join(differing)):
                return "may change a negation or a number, which Copia cannot tell in this language"
        if not self._glosses:
            return None
        return look_alike(theirs, ours, self._language) or changed_sense(
            standard.source, theirs, ours, self._language, self._glosses
        )

    def _standard(self, segment: int) -> Standard:
        if segment not in self._standards:
            source, wording = self._sources[segment], self._plains[segment]
            choice = self._choices[segment]
            plain = Sentence.read(choice.candidates[choice.usual], wording, self._language)
            capitals = [token for token, written in source.written.items() if written[0].isupper()]
            names = [token for token in self._language.content(capitals) if token in wording.written]
            translated = self._capitalised.intersection(source.tokens[1:]).difference(names)
            named = set(self._language.lemmas(wording, names))
            titles = self._repetition.renderings(segment, translated, taken=named)
            inner = _INNER_CAPITAL.findall(choice.source.plain) if self._names_by_case else []
            if self._glosses:  # a title or a place, even if it is named only once
                meant = (self._glosses.of(word) for word in inner)
                titles |= {
                    lemma: plain.lemmas[lemma] for each in meant for lemma in each & plain.lemmas.keys()
                }
            substance = plain.lemmas.keys() - named
            self._standards[segment] = Standard(
                source, plain, names, titles, substance, self._repetition.echoes(segment)
            )
        return self._standards[segment]

    def _false_variety(self, sentence: Sentence, standard: Standard) -> str | None:
        language, plain, wording = self._language, standard.plain.wording, sentence.wording
        new = [token for token in wording.written if token not in plain.written]
        for token in language.content(new):
            if token in standard.source.written or token in self._foreign:
                return f"leaves “{wording.written[token]}” untranslated"
        for token in new:
            if language.is_abbreviation(token):
                return f"abbreviates (“{wording.written[token]}”)"
        gone = [token for token in plain.written if token not in wording.written]
        replaced = {*map(language.skeleton, gone), *map("".join, pairwise(plain.tokens))}
        for token in new:
            skeleton = language.skeleton(token)
            if skeleton in replaced or (token not in self._vocabulary and skeleton in self._skeletons):
                return f"only respells a word (“{wording.written[token]}”)"
            if not language.is_word(wording.written[token]):
                return f"uses “{wording.written[token]}”, which is not in the dictionary"
        if not {token.replace("-", "") for token in gone}.isdisjoint(map("".join, pairwise(wording.tokens))):
            return "only splits a word in two"
        return None
