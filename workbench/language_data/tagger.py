"""Lemmas and universal parts of speech from a spaCy pipeline. spaCy is imported when there is text to tag."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from workbench.errors import CopiaError
from workbench.language_data.finding import Pipeline
from workbench.metrics.tagged import Tagged, Token

if TYPE_CHECKING:
    from spacy.language import Language

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("‘’‚ʼ‹›", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"\u00ad": "", "\u2060": "", "‑": "-", "‐": "-"}
)
_DASH = re.compile("-{2,}|[—–―]")
_STRETCH = re.compile(r"\S.{0,1999}(?= |$)|\S{2000}")  # spaCy's memory grows with the text that it is given
_AT_ONCE = 64


def prepared(text: str) -> str:
    """As the tagger reads it, so that the kind of quotation marks and dashes changes no tag."""
    return " ".join(_DASH.sub(" - ", unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)).split())


def tag(texts: Sequence[str], pipeline: Pipeline) -> list[Tagged]:
    """For texts that have been `prepared`."""
    found: list[list[Token]] = [[] for _ in texts]
    stretches = [(stretch, at) for at, text in enumerate(texts) for stretch in _STRETCH.findall(text)]
    for read, at in _loaded(pipeline).pipe(stretches, as_tuples=True, batch_size=_AT_ONCE):
        found[at] += (Token(token.text, token.lemma_, token.pos_) for token in read)
    return [tuple(tokens) for tokens in found]


@lru_cache(3)
def _loaded(pipeline: Pipeline) -> "Language":
    import spacy

    try:
        parts = spacy.util.load_config(pipeline.folder / "config.cfg")["nlp"]["pipeline"]
        # Without a morphologizer, rules that read the parse tell an auxiliary from a verb.
        unused = ["ner", "senter", *(["parser"] if "morphologizer" in parts else [])]
        loaded = spacy.load(pipeline.folder, exclude=unused)
    except Exception as error:  # Its parts raise what their own readers do.
        raise CopiaError(
            f"spaCy {spacy.about.__version__} cannot load the pipeline in {pipeline.folder}; "
            "remove it, and fetch or install one that is made for this version."
        ) from error
    if not any(token.lemma_ and token.pos_ for token in loaded("a")):
        raise CopiaError(f"{pipeline.name} gives no lemmas or no parts of speech; choose a `core` pipeline.")
    return loaded
