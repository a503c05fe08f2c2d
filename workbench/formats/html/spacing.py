"""The white space beside a picture or a number in the page, which a paragraph's text does not hold."""

from collections.abc import Container, Iterable, Iterator

from workbench.formats.html.page import Element, name_of
from workbench.formats.inline import flowed


def spaces_round(
    points: Container[Element], lead: str | None, children: Iterable[Element]
) -> dict[Element, tuple[str, str]]:
    """What stands before and after each of `points`, up to a word or another point. A break is a newline."""
    found: list[Element] = []
    between: list[list[str]] = [[]]
    for piece in _pieces(points, lead, children):
        if isinstance(piece, str):
            between[-1].append(piece)
        else:
            found.append(piece)
            between.append([])
    texts = ["".join(pieces) for pieces in between]
    return {
        point: (before[len(before.rstrip()) :], after[: len(after) - len(after.lstrip())])
        for point, before, after in zip(found, texts, texts[1:], strict=False)
    }


def _pieces(
    points: Container[Element], lead: str | None, children: Iterable[Element]
) -> Iterator[str | Element]:
    yield flowed(lead or "")
    for child in children:
        if child in points:
            yield child
        elif name_of(child) == "br":
            yield "\n"
        elif name_of(child):
            yield from _pieces(points, child.text, child)
        yield flowed(child.tail or "")
