"""Rebuild resources/glosses/: for each English lemma, the lemmas of another language nearest in meaning.

Run as: python tests/benchmarks/glosses.py ../shared/corpus CACHE [LANGUAGE...]

The lemmas are those of novels first written in the language, and of the encoder's own whole words. No
translation is read. CACHE keeps the vectors, which take about two minutes a language.
"""

import lzma
import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from workbench.book.glosses import GLOSSES
from workbench.book.inflection import dictionary
from workbench.formats.decoding import decode
from workbench.metrics.tokens import written_words

ENCODER = "sentence-transformers/LaBSE"
LANGUAGES = ("de", "fr", "nl", "es")
NEIGHBOURS = 10  # whose mean likeness shows how much of a hub a word is
LEAST_COSINE, LEAST_CSLS, MOST = 0.5, -0.33, 30


def lemmas(corpus, language, tokenizer):
    from simplemma.strategies import DictionaryLookupStrategy

    files = [*(corpus / "originals" / language).glob("*.txt")]
    files += corpus.glob("pairs/*/*/en.txt") if language == "en" else []
    forms = {word for path in files for word in written_words(decode(path.read_bytes()))}
    forms = {form.rpartition("'")[2] for form in forms} | set(dictionary(language)) & set(
        tokenizer.get_vocab()
    )
    look_up = DictionaryLookupStrategy().get_lemma
    found = {look_up(form, language) for form in forms if len(form) > 1} - {None}
    # Only German has capitals that do not mark a name.
    return sorted(each for each in found if each.isalpha() and (language == "de" or each.islower()))


def vectors(corpus, cache, language):
    path = cache / f"{language}.npz"
    if not path.exists():
        tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16)
        words = lemmas(corpus, language, tokenizer)
        pieces, found = tokenizer(words)["input_ids"], np.zeros((len(words), model.config.hidden_size), "f")
        for length in set(map(len, pieces)):
            alike = np.flatnonzero([len(each) == length for each in pieces])
            for batch in np.array_split(alike, -(-len(alike) // 256)):
                with torch.inference_mode():
                    found[batch] = model(torch.tensor([pieces[k] for k in batch])).pooler_output.float()
        np.savez(path, words=words, vectors=found)
    stored = np.load(path)
    centred = stored["vectors"] - stored["vectors"].mean(0)
    return stored["words"].tolist(), torch.tensor(centred / np.linalg.norm(centred, axis=1, keepdims=True))


def nearest(english, ours, words, theirs):
    """A line for each English lemma, by Conneau et al.'s CSLS, which discounts words that are near to all."""
    alike = ours.bfloat16() @ theirs.bfloat16().T
    hubs = alike.T.contiguous().topk(NEIGHBOURS).values.float().mean(1)
    for lemma, cosines in zip(english, alike, strict=True):
        near = (cosines >= LEAST_COSINE).nonzero()[:, 0]
        scaled = 2 * cosines[near].float() - hubs[near] - cosines.topk(NEIGHBOURS).values.float().mean()
        ranked = near[scaled.argsort(descending=True)[: min(MOST, int((scaled >= LEAST_CSLS).sum()))]]
        found = {words[k].casefold() for k in ranked.tolist()}
        if found:
            yield " ".join([lemma, *sorted(found)]) + "\n"


def main(corpus, cache, *languages):
    Path(cache).mkdir(exist_ok=True)
    english = vectors(Path(corpus), Path(cache), "en")
    for language in languages or LANGUAGES:
        lines = nearest(*english, *vectors(Path(corpus), Path(cache), language))
        (GLOSSES / f"{language}.txt.xz").write_bytes(lzma.compress("".join(lines).encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
