import numpy as np
import pytest

from workbench.engines import catalogue
from workbench.engines.encoder import obtain_encoder
from workbench.engines.models import listings, obtain
from workbench.errors import CopiaError
from workbench.progress import finish


def test_the_encoder_is_listed_but_never_offered_for_translating():
    name = catalogue.encoder().name
    assert name in [row.name for row in listings()]
    assert name not in [row.name for row in listings("en", "de")]
    with pytest.raises(CopiaError, match="does not translate"):
        finish(obtain("labse", "en", "de"))


def test_a_sentence_is_nearest_its_translation_and_any_text_has_vectors():
    sentences = ["The dog sleeps.", "Der Hund schläft.", "Die Steuer steigt.", "\u200b", "word " * 200_000]
    vectors = finish(obtain_encoder()).embed(sentences)
    assert all(0 < len(pieces) <= 512 for pieces in vectors)
    dog, hund, steuer = (pieces.mean(0) for pieces in vectors[:3])
    assert np.linalg.norm(dog - hund) < np.linalg.norm(dog - steuer)
