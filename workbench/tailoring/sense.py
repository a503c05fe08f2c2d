"""Whether the words that a candidate brings in can mean what those that it takes out did."""

from rapidfuzz import fuzz

from workbench.book.glosses import Glosses
from workbench.tailoring.lexicon import Lexicon, Wording

_ALIKE = 75  # per cent of letters


def changed_sense(
    source: Wording, plain: Wording, other: Wording, language: Lexicon, glosses: Glosses
) -> str | None:
    """Each new content word must translate a source word, and leave none untranslated or translated twice."""
    before, after = (_lemmas(each, language) for each in (plain, other))
    gone, come = before.keys() - after.keys(), after.keys() - before.keys()
    if not (gone or come):
        return None
    meanings = list(map(glosses.of, source.written.values()))
    for lemma in sorted(come):
        own = [meaning for meaning in meanings if lemma in meaning]
        if not own:
            return f"uses “{after[lemma]}”, which may not mean what the source says"
        if all(meaning.isdisjoint(gone) and not meaning.isdisjoint(before) for meaning in own):
            return f"says a thing twice (“{after[lemma]}”)"
    kept = set(language.lemmas(other, other.tokens))
    for lemma in sorted(gone):
        own = [meaning for meaning in meanings if lemma in meaning]
        if own and all(meaning.isdisjoint(kept) for meaning in own):
            return f"loses the sense of “{before[lemma]}”"
    if len(gone) > len(come):
        return "leaves something out"
    return None


def look_alike(plain: Wording, other: Wording, language: Lexicon) -> str | None:
    """A model that is unsure changes a prefix or a few letters, and seldom hits on a synonym."""
    before, after = (_lemmas(each, language) for each in (plain, other))
    for new in sorted(after.keys() - before.keys()):
        if any(_resembles(old, new) for old in before.keys() - after.keys()):
            return f"uses “{after[new]}”, which only looks like the word that it replaces"
    return None


def _resembles(one: str, other: str) -> bool:
    return one.endswith(other) or other.endswith(one) or fuzz.ratio(one, other) >= _ALIKE


def _lemmas(wording: Wording, language: Lexicon) -> dict[str, str]:
    """Of the content words, each with a written form."""
    content = language.content(wording.tokens)
    lemmas = language.lemmas(wording, content)
    return {lemma: wording.written[token] for lemma, token in zip(lemmas, content, strict=True)}
