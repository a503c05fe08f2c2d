import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.align.aligner import MOST_SENTENCES, Prose, align
from workbench.errors import CopiaError
from workbench.progress import finish


def invented(count, seed=0):
    """Sentences and their word-for-word translation. One word in six is a name that both share."""
    chance, spelling = random.Random(seed), random.Random(1)
    ours, theirs = (
        ["".join(spelling.choices(letters, k=6)) for _ in range(900)]
        for letters in ("abcdefghi", "klmnoprst")
    )
    theirs[::6] = ours[::6]
    sentences = [chance.choices(range(900), k=chance.randint(5, 25)) for _ in range(count)]
    return [
        [" ".join(side[k] for k in words).capitalize() + "." for words in sentences]
        for side in (ours, theirs)
    ]


def linked(source, target, embed=None):
    links = finish(align(Prose(source), Prose(target), embed))
    assert [k for link in links for k in link.sources] == list(range(len(source)))
    assert [k for link in links for k in link.targets] == list(range(len(target)))
    assert all(0 <= link.confidence <= 1 for link in links)
    return {(link.sources, link.targets) for link in links}


def test_two_sentences_that_the_translator_joined_share_a_link():
    source, target = invented(60)
    target[20:22] = [f"{target[20][:-1]}, {target[21].lower()}"]
    assert ((20, 21), (20,)) in linked(source, target)


def test_a_preface_and_missing_chapters_leave_the_rest_in_step():
    source, target = invented(1500)
    kept = [*range(300), *range(1100, 1500)]
    links = linked(source, invented(150, seed=5)[1] + [target[k] for k in kept])
    assert len(links & {((k,), (150 + place,)) for place, k in enumerate(kept)}) > 0.97 * len(kept)
    assert len(links & {((k,), ()) for k in range(300, 1100)}) > 780


def test_an_abridgement_to_a_third_is_followed():
    source, target = invented(1200)
    kept = [k for k in range(1200) if k % 30 < 10]
    links = linked(source, [target[k] for k in kept])
    assert len(links & {((k,), (place,)) for place, k in enumerate(kept)}) > 0.85 * len(kept)


def test_another_book_is_refused():
    with pytest.raises(CopiaError, match="different book"):
        linked(invented(400)[0], invented(400, seed=9)[1])


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(CopiaError, match="each volume"):
        linked(["Yes."] * (MOST_SENTENCES + 1), ["Ja."])


texts = st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=7)


@settings(max_examples=40)
@given(texts, texts, st.booleans())
def test_every_sentence_of_any_text_is_linked_once_and_in_order(source, target, with_vectors):
    def embed(sentences):
        return [np.eye(16, dtype=np.float32)[[ord(letter) % 16 for letter in text]] for text in sentences]

    assert linked(source, target, embed if with_vectors else None)
