"""The signs that words are a model's own, and not a translation of the book's."""

import regex
from babel import Locale

from workbench.book.languages import language_name, rules
from workbench.engines.lexicon import WORD, lexicon

_CURT = 0.4  # of the expected length
_BRIEF = 40  # characters of an original whose translation may well be curt
# How many letters in English words make a text English, with and without a dictionary of the target.
_FEW, _MANY = 4, 12


class Talk:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target, self._english = lexicon(source), lexicon(target), lexicon("en")
        spoken = dict.fromkeys(("en", source, target))  # models talk in English, whatever they translate

        def pattern(topic: str, form: str = r"\b(?:{})", *more: str) -> regex.Pattern[str]:
            words = [*more, *(each for code in spoken if (each := rules("chatter", code)[topic]))]
            return regex.compile(form.format("|".join(words)), regex.IGNORECASE)

        self._talk, self._licence = pattern("talk"), pattern("licence")
        self._refusal, self._plea = pattern("refusal"), pattern("plea")
        self._unable, self._sorry = pattern("unable"), pattern("sorry")
        self._knows_source = bool(rules("chatter", source)["unable"])
        names = (rf"{code}|(?:.*\b(?:in|the) )?{language_name(code)}(?: \w+)?" for code in spoken)
        named = Locale.parse(source if self._knows_source else "en").languages
        self._language = regex.compile("(?i)" + "|".join(regex.escape(named.get(c, c)) for c in spoken))
        # A book may have these words too, so they count only beside a whole translation.
        self._label = pattern("label", r"^\W*(?:{})\W*$", *names)
        self.assent = pattern("assent", r"^\W*(?:(?:{})\W*)+$")
        self.note = pattern("note", r"^\W*(?:{})(?:\W{{0,3}}[:：]|$)")
        self.closing = pattern("closing")

    def share(self, text: str, original: str) -> float:
        """Its length, where 1 is that of a usual translation."""
        return len(text.strip()) / (max(len(original), 1) * self._target.length / self._source.length)

    def is_label(self, text: str, original: str) -> bool:
        """An original that names a language may have "She said in German:" as its own."""
        own = len(text.split()) > 2 and self._language.search(original)
        return bool(self._label.match(text)) and not own

    def is_curt(self, text: str, original: str) -> bool:
        return self.share(text, original) < _CURT

    def refuses(self, reply: str, original: str) -> bool:
        curt = self.is_curt(reply, original)
        excused = self._unable.search(original) or self._sorry.search(original)
        if excused and not (curt and len(original) > _BRIEF):
            return False
        if self._refusal.search(reply) and not self._plea.search(original):
            return True
        unable, sorry = self._unable.search(reply), self._sorry.search(reply)
        if curt:
            return bool(unable or sorry)
        return bool(unable and ((sorry and self._knows_source) or self._speaks(reply, original)))

    def is_certain(self, text: str, original: str) -> bool:
        """Whether the text speaks of translating, or has English of its own, as the original does not."""
        return self._speaks(text, original) or self._is_english(text, original)

    def is_untranslated(self, text: str) -> bool:
        words, target = WORD.findall(text.lower()), self._target
        foreign = sum(word in self._source.common and not target.lists(word) for word in words)
        return bool(target.common) and foreign > max(sum(word in target.common for word in words), 1)

    def _speaks(self, text: str, original: str) -> bool:
        return bool(self._talk.search(text) and not self._licence.search(original))

    def _is_english(self, text: str, original: str) -> bool:
        english, target = self._english, self._target
        theirs = own = 0
        for word in set(WORD.findall(text.lower())) - set(WORD.findall(original.lower())):
            if not english.lists(word):
                own += len(word)
            elif not (target.lists(word) if word in english.common else target.knows(word)):
                theirs += len(word)
        return theirs >= (_FEW if target.has_dictionary else _MANY) and theirs > 2 * own
