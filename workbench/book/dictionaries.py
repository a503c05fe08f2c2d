"""simplemma's dictionaries, indexed once for all later runs."""

import pickle
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from workbench.errors import CopiaError
from workbench.paths import cache_folder
from workbench.saving import saved_whole


@cache
def listed(language: str) -> Mapping[str, str]:
    """Each form's lemma. Empty where simplemma has no such language."""
    # simplemma takes a while to import, which the window's first paint cannot spare.
    from simplemma import __version__
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return {}
    path = cache_folder() / "dictionaries" / f"{language}-{__version__}.pickle"
    with suppress(Exception), path.open("rb") as file:  # a damaged pickle can raise any error at all
        kept: Mapping[str, str] = pickle.load(file)
        return kept
    # The streamed form takes a sixth of the memory, but indexing it decodes every word.
    indexed = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
    with suppress(OSError, CopiaError):  # with nowhere to keep it, the next run indexes it again
        path.parent.mkdir(parents=True, exist_ok=True)
        with saved_whole(path, replace=True) as partial:
            partial.write_bytes(pickle.dumps(indexed))
    return indexed


class Factory:
    """For simplemma's own ways of looking a word up."""

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return listed(lang)
