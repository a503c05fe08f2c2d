"""Colours, markers, dashes and hatching. Colour never tells two series apart alone."""

from dataclasses import dataclass

SOURCE_LOOK, HUMAN_LOOK, PLAIN_LOOK, TAILORED_LOOK, FIRST_FREE_LOOK = range(5)

_MARKERS = ("X", "o", "s", "^", "D", "v", "P", "*", "<", "p", ">")
_DASHES = ((1, 1.5), (), (4, 2), (6, 1.5, 1, 1.5), (9, 2), (2, 2), (4, 1.5, 1, 1.5, 1, 1.5))
_HATCHES = ("....", "", "////", "\\\\\\\\", "xxx", "|||", "oo", "---", "++")


@dataclass(frozen=True, slots=True)
class Theme:
    paper: str
    ink: str
    rule: str
    colours: tuple[str, ...]


# After Okabe and Ito's palette for colour-blind readers, darkened where a line would be faint on white.
LIGHT = Theme(
    "#ffffff",
    "#221f1b",
    "#ddd9d0",
    ("#7d766a", "#c25400", "#3b3833", "#0072b2", "#00815e", "#b4558b", "#a87400", "#2f8fc4"),
)
DARK = Theme(
    "#1c1d20",
    "#e6e2d9",
    "#3b3d43",
    ("#9d998f", "#f0954f", "#d5d1c8", "#62b4e8", "#45c7a2", "#e39bc3", "#e6c04a", "#a3d8f5"),
)


@dataclass(frozen=True, slots=True)
class Look:
    colour: str
    fill: str  # of a marker: the colour, or the paper's for a hollow one
    marker: str
    dashes: tuple[float, ...]
    hatch: str


def look(number: int, theme: Theme) -> Look:
    """No two of the first 22 have the same marker and fill."""
    colour = theme.colours[number % len(theme.colours)]
    turn, place = divmod(number, len(_MARKERS))
    hollow = (place > 0 and place % 2 == 0) != (turn % 2 == 1)
    dashes, hatch = _DASHES[number % len(_DASHES)], _HATCHES[number % len(_HATCHES)]
    return Look(colour, theme.paper if hollow else colour, _MARKERS[place], dashes, hatch)
