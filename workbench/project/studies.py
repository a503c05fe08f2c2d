"""Studies, with their own copies of the texts that are judged. Nothing here removes an answer."""

import json
from collections import defaultdict
from dataclasses import asdict

from sqlite_utils import Database

from workbench.book.study import Answer, Card, Item, Plan, Rater, Role, Study, Verdict


class Studies:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> dict[str, Study]:
        """By id, oldest first."""
        rows = self._db.execute("select id, made, plan, pool from studies order by position").fetchall()
        return {
            study: Study(study, made, _plan(plan), pool, self._items(study), self._raters(study))
            for study, made, plan, pool in rows
        }

    def store(self, study: Study) -> None:
        """Add whatever of a study the project lacks."""
        self._db.execute(
            "insert or ignore into studies values (?, (select count(*) from studies), ?, ?, ?)",
            (study.id, study.made, _json(asdict(study.plan)), study.pool),
        )
        self._db.conn.executemany(
            "insert or ignore into study_items values (?, ?, ?, ?, ?, ?)",
            [
                (study.id, number, _json(item.segments), item.source, item.reference, _json(item.versions))
                for number, item in enumerate(study.items)
            ],
        )
        for rater in study.raters.values():
            self.enrol(study.id, rater)

    def enrol(self, study: str, rater: Rater) -> None:
        self._db.execute(
            "insert or ignore into study_raters values (?, ?, (select count(*) from study_raters), ?)",
            (study, rater.name, rater.role),
        )
        for card, answer in rater.answers.items():
            self.answer(study, rater.name, card, answer)

    def answer(self, study: str, rater: str, card: Card, answer: Answer) -> None:
        given = (answer.rating, answer.paraphrase, answer.verdict, answer.saved)
        self._db.execute(
            "replace into study_answers values (?, ?, ?, ?, ?, ?, ?, ?)",
            (study, rater, card.item, card.text, *given),
        )

    def _items(self, study: str) -> tuple[Item, ...]:
        rows = self._db.execute(
            "select segments, source, reference, versions from study_items where study = ? order by item",
            (study,),
        )
        return tuple(
            Item(tuple(json.loads(segments)), source, reference, json.loads(versions))
            for segments, source, reference, versions in rows
        )

    def _raters(self, study: str) -> dict[str, Rater]:
        answers: dict[str, dict[Card, Answer]] = defaultdict(dict)
        for rater, item, text, rating, paraphrase, verdict, saved in self._db.execute(
            "select rater, item, text, rating, paraphrase, verdict, saved from study_answers where study = ?",
            (study,),
        ):
            answers[rater][Card(item, text)] = Answer(rating, paraphrase, verdict and Verdict(verdict), saved)
        rows = self._db.execute(
            "select name, role from study_raters where study = ? order by position", (study,)
        )
        return {name: Rater(name, Role(role), answers[name]) for name, role in rows}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _plan(stored: str) -> Plan:
    fields = json.loads(stored)
    return Plan(tuple(fields.pop("systems")), **fields)
