"""Systems by measures: `tables(finish(compare(Inputs((Path("novel.copia"),)))))`."""

from workbench.jobs.comparing.comparison import Comparison, Correlation, MeasuredBook, Plan, Score
from workbench.jobs.comparing.inputs import Inputs, read_volumes
from workbench.jobs.comparing.job import compare, compare_volumes
from workbench.jobs.comparing.projects import desk_volume
from workbench.jobs.comparing.spread import Choice, WordSpread, word_spread
from workbench.jobs.comparing.table import Cell, Table, refuse_input, write_tables
from workbench.jobs.comparing.tabulating import tables
from workbench.jobs.comparing.volume import Origin, Passage, Units, Volume
from workbench.jobs.comparing.words import Keyword, Keywords, Place, keywords

__all__ = [
    "Cell",
    "Choice",
    "Comparison",
    "Correlation",
    "Inputs",
    "Keyword",
    "Keywords",
    "MeasuredBook",
    "Origin",
    "Passage",
    "Place",
    "Plan",
    "Score",
    "Table",
    "Units",
    "Volume",
    "WordSpread",
    "compare",
    "compare_volumes",
    "desk_volume",
    "keywords",
    "read_volumes",
    "refuse_input",
    "tables",
    "word_spread",
    "write_tables",
]
