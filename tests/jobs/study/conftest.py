from dataclasses import replace

import pytest

from workbench.book.study import Item, Plan, Rater, Role, Study


@pytest.fixture(scope="session")
def made_up():
    """A study whose texts name their system and sentence, but for the first `alike`, which all share."""

    def made_up(systems="ab", size=4, readers=1, judges=0, alike=0, **plan):
        items = tuple(
            Item(
                (n + 1,),
                f"source {n}",
                f"reference {n}",
                {s: f"{'=' if n < alike else s}{n}" for s in systems},
            )
            for n in range(size)
        )
        roles = [Role.READER] * readers + [Role.JUDGE] * judges
        raters = [Rater(f"Rater {letter}", role) for letter, role in zip("ABCDEFGH", roles, strict=False)]
        study = Study("1", "2027-01-02", Plan(tuple(systems), "reference", size, **plan), 100, items)
        return replace(study, raters={rater.name: rater for rater in raters})

    return made_up
