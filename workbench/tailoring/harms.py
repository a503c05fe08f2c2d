"""What a changed sentence may have lost, found by comparing its words with the plain rendering's."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from workbench.book.candidate import Candidate, Flag
from workbench.tailoring.lexicon import Lexicon, Wording
from workbench.tailoring.repetition import Echoes

_FIGURES = regex.compile(r"\d+(?:[.,:]\d+)*|[\p{Sc}\p{So}%]")
_TONE = regex.compile(r'[?!„“”«»"\n]')
_CLAUSE_END = regex.compile(r"(?<!\p{L})(\p{L}++)\s*+[,.;:!?]")
_SHORTEST, _LONGEST = 0.9, 1.2  # shares of the plain rendering's letters
_SLACK = 8  # letters; lets a short sentence take a shorter or longer word
_DRIFT = 3  # words by which a negation may move and still deny the same thing


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the guards compare between a candidate and the plain rendering."""

    candidate: Candidate
    wording: Wording
    counts: Counter[str]
    content: list[str]
    lemmas: Counter[str]  # of the content words
    letters: int
    figures: list[str]
    negations: list[tuple[str, int]]  # each with its place
    modals: list[str]
    address: list[int]
    persons: list[int]
    tone: list[str]

    @classmethod
    def read(cls, candidate: Candidate, wording: Wording, language: Lexicon) -> "Sentence":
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
            negations=[(token, at) for at, token in enumerate(tokens) if token in language.negation],
            modals=sorted(
                token for token in tokens if token in language.modals or token in language.auxiliaries
            ),
            address=language.address(text),
            persons=[sum(map(person.__contains__, tokens)) for person in language.persons],
            tone=_TONE.findall(text),
        )


@dataclass(frozen=True, slots=True)
class Standard:
    """What every candidate for one segment is held to."""

    source: Wording
    plain: Sentence
    names: list[str]  # those spelt as in the source
    titles: dict[str, int]  # lemmas of the names that are translated, such as the Duchess
    substance: set[str]  # lemmas of the content words, less the names
    echoes: Echoes


def changed_name(sentence: Sentence, standard: Standard) -> str | None:
    for name in standard.names:
        if sentence.counts[name] != standard.plain.counts[name]:
            return f"changes the name “{standard.plain.wording.written[name]}”"
    if any(sentence.lemmas[lemma] < count for lemma, count in standard.titles.items()):
        return "changes what someone or something is called"
    return None


def changed_meaning(sentence: Sentence, plain: Sentence) -> str | None:
    if sentence.figures != plain.figures:
        return "changes a number"
    moves = (
        abs(ours - theirs)
        for (_, ours), (_, theirs) in zip(sentence.negations, plain.negations, strict=False)
    )
    if len(sentence.negations) != len(plain.negations) or max(moves, default=0) > _DRIFT:
        return "changes a negation"
    if sentence.address != plain.address:
        return "changes the form of address"
    if sentence.persons != plain.persons:
        return "changes who is spoken of"
    return None


def lost_repetition(sentence: Sentence, echoes: Echoes) -> str | None:
    if echoes.refrain:
        return "varies a sentence that the author repeats"
    if any(sentence.lemmas[lemma] < count for lemma, count in echoes.lemmas.items()):
        return "varies a word that the author repeats"
    if any(sentence.counts[word] < count for word, count in echoes.words.items()):
        return "varies a word that the author repeats"
    if echoes.phrases:
        pairs = Counter(pairwise(sentence.wording.tokens))
        if any(pairs[pair] < count for pair, count in echoes.phrases.items()):
            return "varies a phrase that the author repeats"
    return None


def stutter(sentence: Sentence, plain: Sentence) -> str | None:
    twice = (word for word in sentence.content if sentence.counts[word] > plain.counts[word] > 0)
    return next((f"says “{sentence.wording.written[word]}” twice" for word in twice), None)


def changed_content(sentence: Sentence, standard: Standard, language: Lexicon, counted: bool) -> str | None:
    """With no glosses to judge them by, content words are `counted`."""
    plain = standard.plain
    more = len(sentence.content) - len(plain.content) if counted else 0
    if more < 0 or sentence.letters < plain.letters * _SHORTEST - _SLACK:
        return "leaves something out"
    if more > 0 or sentence.letters > plain.letters * _LONGEST + _SLACK:
        return "adds something"
    # Words that come or go with none given in exchange.
    ours, theirs = sentence.counts, plain.counts
    surplus = len(sentence.wording.tokens) - len(plain.wording.tokens)
    if surplus < 0 and ours < theirs:
        stutters = {word for word, later in pairwise(plain.wording.tokens) if word == later}
        lost = (theirs - ours).keys() - language.spare - stutters
        if lost or _pairs(sentence, language) < _pairs(plain, language):
            return "leaves something out"
    if surplus > 0 and ours > theirs:
        return "adds something"
    if standard.substance and standard.substance.isdisjoint(sentence.lemmas):
        return "keeps no word of substance, so it may say something else"
    return None


def _pairs(sentence: Sentence, language: Lexicon) -> int:
    """How often an `and` or a comma stands between two words. Where `and` alone does, it cannot just go."""
    spare = language.spare
    parts = sentence.candidate.text.plain.lower().split()
    return sum(later in spare or not part[-1].isalpha() for part, later in pairwise(parts))


def changed_grammar(sentence: Sentence, plain: Sentence, language: Lexicon) -> str | None:
    """A new ending counts as a new word, and a model's second-best ending is nearly always wrong."""
    ours, theirs = sentence.wording, plain.wording
    if sentence.modals != plain.modals:
        return "changes a tense or a mood"
    differing = {word for word, _ in sentence.counts.items() ^ plain.counts.items()}
    if not (differing.isdisjoint(language.bound) and differing.isdisjoint(language.negation)):
        return "changes how the sentence is built"
    if sentence.lemmas.items() == plain.lemmas.items() and _particles(sentence, language) != _particles(
        plain, language
    ):
        return "changes a verb's particle, and so the verb"
    if _strands_a_gender(ours.tokens, theirs.tokens, language):
        return "changes a gender that later words may agree with"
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


def _particles(sentence: Sentence, language: Lexicon) -> list[str]:
    ends = _CLAUSE_END.findall(sentence.candidate.text.plain) if language.particles else []
    return [word for word in ends if word in language.particles]


def _strands_a_gender(ours: list[str], theirs: list[str], language: Lexicon) -> bool:
    """Whether a noun's article changes gender, and an adjective or a verb of being follows as it was."""
    blocks = [block for block in Levenshtein.opcodes(theirs, ours) if block.tag != "equal"]
    if not blocks:
        return False
    old, new = (
        theirs[blocks[0].src_start : blocks[-1].src_end],
        ours[blocks[0].dest_start : blocks[-1].dest_end],
    )
    if [not gender.isdisjoint(old) for gender in language.genders] == [
        not gender.isdisjoint(new) for gender in language.genders
    ] or not language.content(new):
        return False
    following = theirs[blocks[-1].src_end : blocks[-1].src_end + 1]
    return bool(language.content(following)) or not language.auxiliaries.isdisjoint(following)


def changed_form(sentence: Sentence, plain: Sentence) -> str | None:
    if sentence.tone != plain.tone:
        return "changes a question, an exclamation, a quotation or a line"
    ours, theirs = sentence.candidate, plain.candidate
    misplaced = Flag.UNPLACED_MARK in ours.flags and Flag.UNPLACED_MARK not in theirs.flags
    if misplaced or len(ours.text.marks) < len(theirs.text.marks):
        return "loses the place of an emphasis or a note"
    return None
