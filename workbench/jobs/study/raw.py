"""A study's answers one by one, unblinded."""

from collections import defaultdict
from collections.abc import Iterator

from workbench.book.study import Card, Role, Study
from workbench.jobs.comparing.table import Table, number, text
from workbench.jobs.study.order import cards, paraphrase_card, turns_taken
from workbench.jobs.study.tables import Titles

_COLUMNS = (
    *("Rater", "Role", "Position", "Sentence", "Segments", "Rendering", "First sight", "Paraphrased by"),
    *("Rating", "Paraphrase", "Verdict", "Saved", "Text", "Reference", "Source"),
)


def answers_table(study: Study, title: Titles = str) -> Table:
    """In the order shown. An answer has a row for each system that wrote its text."""
    firsts = {
        rater.name: {turn.card: turn.system for turn in turns_taken(study, rater) if turn.first_sight}
        for rater in study.raters.values()
    }
    paraphrased = defaultdict(list)
    for reader in study.in_role(Role.READER):
        for card, system in firsts[reader.name].items():
            paraphrased[paraphrase_card(card, reader.answers[card].paraphrase)].append((system, reader.name))

    def authors(card: Card, role: Role) -> list[tuple[str, str]]:
        """Each system, with the reader who paraphrased it if the text is not its own."""
        own = [
            (system, "")
            for system, version in study.items[card.item].versions.items()
            if version == card.text
        ]
        # A verdict on a paraphrase that its reader has since changed belongs to no system.
        return own + (paraphrased[card] if role is Role.JUDGE else []) or [("", "")]

    rows = []
    for rater in study.raters.values():
        places = {card: place for place, card in enumerate(cards(study, rater), 1)}
        for card in sorted(rater.answers, key=lambda card: places.get(card, 0)):
            answer, item = rater.answers[card], study.items[card.item]
            for system, reader_name in authors(card, rater.role):
                first = not reader_name and firsts[rater.name].get(card) == system
                rows.append(
                    (
                        *map(text, (rater.name, rater.role.value)),
                        *map(number, (places.get(card), card.item + 1)),
                        *map(text, (" ".join(map(str, item.segments)), title(system))),
                        *map(text, ("yes" if first else "no", reader_name)),
                        number(answer.rating),
                        *map(text, (answer.paraphrase, str(answer.verdict or ""), answer.saved)),
                        *map(text, (card.text, item.reference, item.source)),
                    )
                )
    return Table("answers", "Answers", _COLUMNS, tuple(rows))


def answers_to(study: Study, card: Card) -> Iterator[str]:
    """A line for each rater who has answered, with a reader's paraphrase and the verdicts on that."""
    for rater in study.raters.values():
        if rater.has_answered(card):
            answer = rater.answers[card]
            line, written = (
                f"{rater.name}: {answer.rating or answer.verdict}",
                paraphrase_card(card, answer.paraphrase),
            )
            if written.text:
                judges = (judge for judge in study.in_role(Role.JUDGE) if judge.has_answered(written))
                verdicts = ", ".join(f"{judge.name}: {judge.answers[written].verdict}" for judge in judges)
                line += f", read as “{written.text}”" + (f" ({verdicts})" if verdicts else "")
            yield line
