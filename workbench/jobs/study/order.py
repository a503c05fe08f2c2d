"""What each rater is shown, and when.

A rater goes through the sample in rounds, meeting each sentence once a round. Which system's version comes
in which round is a Latin square over sentences and raters, so no system is read first more than another.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.book.study import Card, Rater, Role, Study


@dataclass(frozen=True, slots=True)
class Turn:
    card: Card
    system: str
    first_sight: bool  # of this sentence, in any version


def lot(*keys: object) -> float:
    """A seeded draw from 0 to 1. Unlike `random.shuffle`, it is the same in every version of Python."""
    digest = hashlib.blake2b("\0".join(map(str, keys)).encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def cards(study: Study, rater: Rater) -> list[Card]:
    """Each text once. A judge gets the readers' paraphrases too, scattered among the translations."""
    dealt = list(dict.fromkeys(turn.card for turn in _turns(study, rater)))
    if rater.role is Role.READER:
        return dealt
    seat = _seat(study, rater)
    places = {card: lot(study.plan.seed, seat, card.item, card.text) for card in _paraphrases(study)}
    places |= {card: index / len(dealt) for index, card in enumerate(dealt)}
    return sorted(places, key=places.__getitem__)


def turns_taken(study: Study, rater: Rater) -> Iterator[Turn]:
    """A shared text counts for its second system only once the rater has come to that system's turn.

    Otherwise sentences that systems translate alike would weigh too much in an unfinished study.
    """
    met: set[Card] = set()
    unbroken = True
    for turn in _turns(study, rater):
        answered = rater.has_answered(turn.card)
        unbroken = unbroken and answered
        if answered and (unbroken or turn.card not in met):
            yield turn
        met.add(turn.card)


def asks_paraphrase(study: Study, rater: Rater, position: int) -> bool:
    """Only in a reader's first round: after that, another version has told them what the sentence means."""
    return study.plan.paraphrases and rater.role is Role.READER and position < len(study.items)


def paraphrase_card(card: Card, paraphrase: str) -> Card:
    return Card(card.item, " ".join(paraphrase.split()))


def _paraphrases(study: Study) -> Iterator[Card]:
    for reader in study.in_role(Role.READER):
        for card, answer in reader.answers.items():
            if answer.given and answer.paraphrase.strip():
                yield paraphrase_card(card, answer.paraphrase)


def _seat(study: Study, rater: Rater) -> int:
    return [each.name for each in study.in_role(rater.role)].index(rater.name)


def _turns(study: Study, rater: Rater) -> Iterator[Turn]:
    plan, count, seat = study.plan, len(study.plan.systems), _seat(study, rater)
    numbers = range(len(study.items))
    rows = {item: row for row, item in enumerate(sorted(numbers, key=lambda n: lot(plan.seed, "row", n)))}
    # Each square has its own order of systems, so that none always follows the same other.
    squares = [
        sorted(plan.systems, key=lambda system: lot(plan.seed, "square", square, system))
        for square in range(len(numbers) // count + 1)
    ]
    own = (plan.seed, rater.role, seat)
    # A sentence keeps to its half of every round, which holds its versions apart. Identical versions
    # shorten the later rounds, so the sentences that will come back go in the earlier half.
    alike = [len(set(item.versions.values())) == 1 for item in study.items]
    early = set(sorted(numbers, key=lambda n: (alike[n], lot(*own, n)))[: len(numbers) // 2])
    for lap in range(count if plan.every_version or rater.role is Role.JUDGE else 1):
        for item in sorted(numbers, key=lambda n: (n not in early, lot(*own, lap, n))):
            system = squares[rows[item] // count][(rows[item] + seat + lap) % count]
            yield Turn(Card(item, study.items[item].versions[system]), system, lap == 0)
