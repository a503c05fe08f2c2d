"""Why a candidate may not take the plain rendering's place, however much variety it would add."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from workbench.book.candidate import Candidate, Flag
from workbench.book.glosses import glosses
from workbench.tailoring.changes import Change, changed
from workbench.tailoring.choice import Choice
from workbench.tailoring.lexicon import Lexicon, Wording, lexicon
from workbench.tailoring.repetition import Echoes, Repetition
from workbench.tailoring.sense import changed_sense, look_alike

_FIGURES = regex.compile(r"\d+(?:[.,:]\d+)*|[\p{Sc}\p{So}%]")
_TONE = regex.compile(r'[?„“”«»"]')
_SHORTEST, _LONGEST = 0.9, 1.2  # shares of the plain rendering's letters
_DOUBTFUL = 2.5  # nats; most candidates that fall further behind than this have another sense
_DOUBTFUL_GRAMMAR = 2.0  # the same where only small words change, which no dictionary can vouch for
_SLACK = 8  # letters; lets a short sentence take a shorter or longer word


@dataclass(frozen=True, slots=True)
class _Sentence:
    """What the guards compare between a candidate and the plain rendering."""

    candidate: Candidate
    wording: Wording
    counts: Counter[str]
    content: list[str]
    lemmas: Counter[str]  # of the content words
    letters: int
    figures: list[str]
    negations: int
    modals: list[str]
    address: set[str]
    persons: list[int]
    tone: list[str]

    @classmethod
    def read(cls, candidate: Candidate, wording: Wording, language: Lexicon) -> "_Sentence":
        text, tokens = candidate.text.plain, wording.tokens
        content = language.content(tokens)
        return cls(
            candidate,
            wording,
            Counter(tokens),
            content,
            lemmas=Counter(language.lemmas(wording, content)),
            letters=sum(map(len, tokens)),
            figures=sorted([*_FIGURES.findall(text), *filter(language.numbers.__contains__, tokens)]),
            negations=sum(map(language.negation.__contains__, tokens)),
            modals=sorted(
                token for token in tokens if token in language.modals or token in language.auxiliaries
            ),
            address=language.address(text),
            persons=[sum(map(person.__contains__, tokens)) for person in language.persons],
            tone=_TONE.findall(text),
        )


@dataclass(frozen=True, slots=True)
class _Standard:
    """What every candidate for one segment is held to."""

    source: Wording
    plain: _Sentence
    names: list[str]  # those spelt as in the source
    titles: dict[str, int]  # lemmas of the names that are translated, such as the Duchess
    substance: set[str]  # lemmas of the content words, less the names
    echoes: Echoes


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
        self._standards: dict[int, _Standard] = {}

    def allows(self, change: Change) -> bool:
        if change.candidate is not None:
            return not self.barred(change.segment, change.candidate)
        # The list vouches for a synonym's sense and grammar, but knows nothing of this book.
        choice, standard = self._choices[change.segment], self._standard(change.segment)
        candidate = Candidate(changed(choice, [change]))
        sentence = _Sentence.read(candidate, self._language.wording(candidate.text.plain), self._language)
        terms = [
            word for term in choice.terms for word in self._language.wording(term.target).written.values()
        ]
        gone = self._language.wording(change.old).written.values()
        return not (
            any(self._language.is_inflection(word, term) for word in gone for term in terms)
            or _changed_name(sentence, standard)
            or _changed_meaning(sentence, standard.plain)
            or _lost_repetition(sentence, standard.echoes)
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
        sentence = _Sentence.read(candidate, self._language.wording(candidate.text.plain), self._language)
        return (
            _changed_name(sentence, standard)
            or _changed_meaning(sentence, standard.plain)
            or _lost_repetition(sentence, standard.echoes)
            or self._false_variety(sentence, standard)
            or _changed_content(sentence, standard, self._language, counted=not self._glosses)
            or _changed_grammar(sentence, standard.plain, self._language)
            or _changed_form(sentence, standard.plain)
            or self._other_sense(sentence, standard, choice.sacrifice(index))
        )

    def _other_sense(self, sentence: _Sentence, standard: _Standard, sacrifice: float) -> str | None:
        ours, theirs = sentence.wording, standard.plain.wording
        if sentence.lemmas == standard.plain.lemmas and sacrifice > _DOUBTFUL_GRAMMAR:
            return "only changes small words, and is less likely for it"
        if not self._glosses:
            return None
        return look_alike(theirs, ours, self._language) or changed_sense(
            standard.source, theirs, ours, self._language, self._glosses
        )

    def _standard(self, segment: int) -> _Standard:
        if segment not in self._standards:
            source, wording = self._sources[segment], self._plains[segment]
            choice = self._choices[segment]
            plain = _Sentence.read(choice.candidates[choice.usual], wording, self._language)
            capitals = [token for token, written in source.written.items() if written[0].isupper()]
            names = [token for token in self._language.content(capitals) if token in wording.written]
            translated = self._capitalised.intersection(source.tokens[1:]).difference(names)
            named = set(self._language.lemmas(wording, names))
            titles = self._repetition.renderings(segment, translated, taken=named)
            substance = plain.lemmas.keys() - named
            self._standards[segment] = _Standard(
                source, plain, names, titles, substance, self._repetition.echoes(segment)
            )
        return self._standards[segment]

    def _false_variety(self, sentence: _Sentence, standard: _Standard) -> str | None:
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


def _changed_name(sentence: _Sentence, standard: _Standard) -> str | None:
    for name in standard.names:
        if sentence.counts[name] != standard.plain.counts[name]:
            return f"changes the name “{standard.plain.wording.written[name]}”"
    if any(sentence.lemmas[lemma] < count for lemma, count in standard.titles.items()):
        return "changes what someone or something is called"
    return None


def _changed_meaning(sentence: _Sentence, plain: _Sentence) -> str | None:
    if sentence.figures != plain.figures:
        return "changes a number"
    if sentence.negations != plain.negations:
        return "changes a negation"
    if sentence.address != plain.address:
        return "changes the form of address"
    if sentence.persons != plain.persons:
        return "changes who is spoken of"
    return None


def _lost_repetition(sentence: _Sentence, echoes: Echoes) -> str | None:
    if echoes.refrain:
        return "varies a sentence that the author repeats"
    if any(sentence.lemmas[lemma] < count for lemma, count in echoes.lemmas.items()):
        return "varies a word that the author repeats"
    if echoes.phrases:
        pairs = Counter(pairwise(sentence.wording.tokens))
        if any(pairs[pair] < count for pair, count in echoes.phrases.items()):
            return "varies a phrase that the author repeats"
    return None


def _changed_content(
    sentence: _Sentence, standard: _Standard, language: Lexicon, counted: bool
) -> str | None:
    """With no glosses to judge them by, content words are `counted`."""
    plain = standard.plain
    more = len(sentence.content) - len(plain.content) if counted else 0
    if more < 0 or sentence.letters < plain.letters * _SHORTEST - _SLACK:
        return "leaves something out"
    if more > 0 or sentence.letters > plain.letters * _LONGEST + _SLACK:
        return "adds something"
    # Words that come or go with none given in exchange.
    ours, theirs = sentence.counts, plain.counts
    stutters = {word for word, later in pairwise(plain.wording.tokens) if word == later}
    if ours < theirs and (theirs - ours).keys() - language.spare - stutters:
        return "leaves something out"
    if ours > theirs:
        return "adds something"
    if standard.substance and standard.substance.isdisjoint(sentence.lemmas):
        return "keeps no word of substance, so it may say something else"
    return None


def _changed_grammar(sentence: _Sentence, plain: _Sentence, language: Lexicon) -> str | None:
    """A new ending counts as a new word, and a model's second-best ending is nearly always wrong."""
    ours, theirs = sentence.wording, plain.wording
    if sentence.modals != plain.modals:
        return "changes a tense or a mood"
    if any(sentence.counts[word] != plain.counts[word] for word in language.bound):
        return "changes how the sentence is built"
    gone, come = (
        [one.wording.written[word] for word in one.content if word not in other.counts]
        for one, other in ((plain, sentence), (sentence, plain))
    )
    if len(gone) == len(come) == 1 and language.tense(gone[0]) != language.tense(come[0]):
        return f"changes a tense or a part of speech (“{come[0]}”)"
    blocks = Levenshtein.opcodes(theirs.tokens, ours.tokens)
    for block in (block for block in blocks if block.tag == "replace"):
        old, new = (
            theirs.tokens[block.src_start : block.src_end],
            ours.tokens[block.dest_start : block.dest_end],
        )
        for before, after in zip(old, new, strict=True):
            if language.is_inflection(theirs.written[before], ours.written[after]):
                # An article or adjective may follow a new noun's gender.
                near = [word for word in ours.tokens[block.dest_start : block.dest_end + 1] if word != after]
                if plain.lemmas.keys() >= set(language.lemmas(ours, language.content(near))):
                    return f"only changes an ending (“{ours.written[after]}”)"
    return None


def _changed_form(sentence: _Sentence, plain: _Sentence) -> str | None:
    if sentence.tone != plain.tone:
        return "changes a question or a quotation"
    ours, theirs = sentence.candidate, plain.candidate
    misplaced = Flag.UNPLACED_MARK in ours.flags and Flag.UNPLACED_MARK not in theirs.flags
    if misplaced or len(ours.text.marks) < len(theirs.text.marks):
        return "loses the place of an emphasis or a note"
    return None
