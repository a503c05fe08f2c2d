"""Teaching a new language model."""

import copy
import math
import random
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import GPT2Config, GPT2LMHeadModel

from workbench.language_models.card import Kind, Recipe
from workbench.language_models.model import BOUNDARY, CONTEXT, LanguageModel, Sentence, batches
from workbench.progress import Job, Progress

_BOUNDARY_NAME = "<|endoftext|>"
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_MOST_PIECES = 4000
_HEAD_WIDTH = 32
_LEARNING_RATE = 2e-3  # at a width of 128; a wider model takes smaller steps
_WARM_UP = 0.05  # of the steps


def train(
    kind: Kind, sentences: Sequence[Sentence], held_out: Sequence[Sentence], recipe: Recipe
) -> Job[tuple[LanguageModel, tuple[float, ...]]]:
    """The model at its best, and its held-out perplexity after each epoch. It stops when that rises."""
    chance = random.Random(recipe.seed)
    tokenizer = _word_pieces(sentences) if kind is Kind.WORDS else _tags()
    with torch.random.fork_rng([]):
        torch.manual_seed(recipe.seed)
        model = LanguageModel(_network(tokenizer.get_vocab_size(), recipe), tokenizer)
    windows = model.windows(sentences)
    steps = recipe.epochs * len(list(batches(windows)))
    weights = list(model.network.parameters())
    optimiser = torch.optim.AdamW(weights, _LEARNING_RATE * 128 / max(recipe.width, 128), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    perplexities: list[float] = []
    best = {}
    for epoch in range(recipe.epochs):
        chance.shuffle(windows)
        lessons = list(batches(windows))
        chance.shuffle(lessons)
        model.network.train()
        for done, batch in enumerate(lessons, epoch * len(lessons)):
            progress = Progress(f"Learning {kind}", done, steps, "steps")
            yield progress
            # Dropout draws on torch's one generator, which others may use between two steps.
            with torch.random.fork_rng([]):
                torch.manual_seed(chance.getrandbits(63))
                model.losses(batch).mean().backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        found = yield from model.surprisals(held_out, progress)
        perplexities.append(math.exp(sum(each.sum() for each in found) / sum(map(len, found))))
        if perplexities[-1] > min(perplexities):
            break
        best = copy.deepcopy(model.network.state_dict())
    model.network.load_state_dict(best)
    return model, tuple(perplexities)


def _network(pieces: int, recipe: Recipe) -> GPT2LMHeadModel:
    shape = GPT2Config(
        vocab_size=pieces,
        n_positions=CONTEXT,
        n_embd=recipe.width,
        n_layer=recipe.layers,
        n_head=math.gcd(recipe.width, max(1, recipe.width // _HEAD_WIDTH)),
        activation_function="gelu_pytorch_tanh",  # GPT-2's own, in one kernel
        attn_pdrop=0.0,
        bos_token_id=BOUNDARY,
        eos_token_id=BOUNDARY,
    )
    return GPT2LMHeadModel(shape)


def _word_pieces(sentences: Sequence[Sentence]) -> Tokenizer:
    """Any word can be spelt in bytes. One token for all unknown words would make the rarest cheap."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True, use_regex=False)
    trainer = trainers.BpeTrainer(
        vocab_size=_MOST_PIECES,
        min_frequency=2,
        special_tokens=[_BOUNDARY_NAME],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator((word for sentence in sentences for word in sentence), trainer)
    return tokenizer


def _tags() -> Tokenizer:
    """Every language has the same tags, so that one language's model can read another's."""
    names = [_BOUNDARY_NAME, *_TAGS.split()]
    return Tokenizer(models.WordLevel({name: number for number, name in enumerate(names)}, unk_token="X"))
