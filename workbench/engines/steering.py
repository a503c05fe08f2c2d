"""Make the model translate a clause with words that it is given."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

import regex

from workbench.book.text import Text
from workbench.book.typography import QUOTES
from workbench.engines.decoder import Decoder, Hypothesis
from workbench.engines.versions import Reading
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError

_SPACE = "▁"
_LONGEST_STEM = 4  # pieces; a language without spaces has no other bound on its last word
_ROOM = 4  # pieces that the model needs beyond those it is given
_OPENING, _CLOSING = regex.compile(r"\W*"), regex.compile(r"(?r)\W*$")
_AS_SHOWN = str.maketrans({"—": " - ", **dict.fromkeys(QUOTES, '"')})

Spelling = tuple[str, ...]


class Steering:
    """Each method takes the model's own reading of the clause, which shows how it frames an answer."""

    def __init__(self, decoder: Decoder, vocabulary: Vocabulary) -> None:
        self._decoder, self._vocabulary = decoder, vocabulary

    def retold(self, reading: Reading, words: str) -> list[Hypothesis]:
        """The clause in just these words, with the score that the model gives them."""
        closing = _CLOSING.search(self._vocabulary.decode(reading.pieces))
        pieces = self._spelt(self._framed(reading, _CLOSING.sub("", words)) + (closing[0] if closing else ""))
        return self._scored(reading, [(*pieces, self._vocabulary.end)])

    def ways_on(self, reading: Reading, words: str, count: int, *, new_word: bool) -> list[Hypothesis]:
        """Translations that begin with these words, the last perhaps unfinished, and part at the next piece.

        With `new_word` they part at a word, and are scored whole, to stand among candidates. Otherwise they
        are scored by what the model adds, since somebody else's words would make any of them look invented.
        """
        text = self._framed(reading, words)
        pieces = self._spelt(text)
        if spaced := not text[-1:].strip():
            pieces += (_SPACE,)
        source = self._vocabulary.encode(reading.wording.text.plain)
        openings = [each for _, each in nlargest(count, self._openings(source, pieces, new_word or spaced))]
        ended = [each for each in openings if each[-1] == self._vocabulary.end]
        begun = [each for each in openings if each not in ended]
        rests = zip(begun, self._decoder.resume(source, begun), strict=True)
        answers = {each: each + rest for each, rest in rests if rest is not None}
        kept = [each for each in openings if each in answers or each in ended]
        given = len(kept[0]) - 1 if kept and not new_word else 0
        return self._scored(reading, [answers.get(each, each) for each in kept], given)

    def _framed(self, reading: Reading, words: str) -> str:
        """The words as the model would write them: after any made-up speech, and with its stand-ins."""
        answer = self._vocabulary.decode(reading.pieces)
        own = (reading.wording.without_lead(Text(answer)) or Text(answer)).plain
        opening = _OPENING.match(answer, len(answer) - len(own))
        for stand_in in reading.wording.stand_ins:
            words = words.replace(stand_in.original, stand_in.shown, 1)
        return answer[: opening.end() if opening else 0] + words.translate(_AS_SHOWN)

    def _spelt(self, text: str) -> Spelling:
        pieces = tuple(self._vocabulary.spell_target(text))
        if len(pieces) > self._vocabulary.max_pieces - _ROOM:
            raise CopiaError("That is more than the model can carry on from; split the sentence.")
        return pieces

    def _openings(
        self, source: Sequence[str], pieces: Spelling, new_word: bool
    ) -> Iterator[tuple[float, Spelling]]:
        """Every way to spell the given pieces and a little more, with its log-probability.

        Half a word is not cut into the pieces that the whole would be, so each of its pieces may give way
        to a longer one: after `▁Ha` the model would never say `us`, but it does say `▁Haus`.
        """
        start = max((index for index, piece in enumerate(pieces) if piece.startswith(_SPACE)), default=0)
        start = max(start, len(pieces) - _LONGEST_STEM)
        listing, so_far = self._vocabulary.target_listing, 0.0
        for index, odds in enumerate(self._decoder.foresee(source, pieces, len(pieces) - start), start):
            rest = "".join(pieces[index:])
            for piece, odd in zip(listing, odds, strict=False):
                if piece.startswith(rest) and self._extends(piece, len(rest), new_word):
                    yield so_far + odd, (*pieces[:index], piece)
            if rest:
                known = pieces[index] in self._vocabulary.target_pieces
                so_far += odds[listing.index(pieces[index])] if known else 0.0

    def _extends(self, piece: str, given: int, new_word: bool) -> bool:
        if piece.startswith(("<", "__", ">>")):  # special pieces and language tags
            return piece == self._vocabulary.end and not (given or new_word)
        return piece[given : given + 1].isalnum() if new_word else len(piece) > given

    def _scored(self, reading: Reading, answers: Sequence[Spelling], given: int = 0) -> list[Hypothesis]:
        """Scored afresh, because a search takes forced pieces as certain. The first `given` do not count."""
        source = self._vocabulary.encode(reading.wording.text.plain)
        scores = self._decoder.score([(source, each) for each in answers])
        excused = sum(scores[0][:given]) if scores else 0.0
        hypotheses = []
        for pieces, odds in zip(answers, scores, strict=True):
            finished = pieces[-1] == self._vocabulary.end
            score = min(0.0, sum(odds) - excused) / max(1, len(odds) - given) if odds else reading.score
            hypotheses.append(Hypothesis(pieces[: len(pieces) - finished], score, finished))
        return sorted(hypotheses, key=lambda each: -each.score)
