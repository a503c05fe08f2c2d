"""Fit resources/calibration/alignment.json to the tuning files: python tests/benchmarks/fit_alignment.py"""

import json
import random
from functools import cache

import numpy as np
import torch
from gold import TUNING

from workbench.align import meaning, words
from workbench.align.evidence import SHAPES, Evidence, Side
from workbench.align.judge import WEIGHTS, Case, network
from workbench.align.lattice import Band, Lattice
from workbench.engines.encoder import obtain_encoder
from workbench.progress import finish

PIECE = 40  # links
EPOCHS = 14
FITS = 4  # each on its own cuts and interruptions
HIDDEN = {"link": 24, "gap": 6}


def pieces(gold):
    """Runs of links that the lattice can hold, with each one-sided link a single sentence."""
    run, place = [], None
    for ours, theirs in gold.links():
        start = tuple(side[0] if side else place and place[k] for k, side in enumerate((ours, theirs)))
        whole = all(side == tuple(range(side[0], side[-1] + 1)) for side in (ours, theirs) if side)
        fits = whole and (not (ours and theirs) or (len(ours), len(theirs)) in SHAPES)
        if not fits or start != place or (len(run) >= PIECE and all(run[-1])):
            yield run
            run = []
        if fits:
            run += (
                [(ours, theirs)]
                if ours and theirs
                else [((k,), ()) for k in ours] + [((), (k,)) for k in theirs]
            )
        place = tuple(side[-1] + 1 if side else start[k] for k, side in enumerate((ours, theirs)))
    yield run


def abridged(run, chance):
    """The run with a few stretches cut from one side or the other, as gold files seldom have them."""
    run = list(run)
    for _ in range(2):
        start, length, side = (
            chance.randrange(len(run)),
            chance.choice([1, 1, 2, 3, 6, 12]),
            chance.randrange(2),
        )
        kept = [k for link in run[start : start + length] for k in link[side]]
        run[start : start + length] = [((), (k,)) if side else ((k,), ()) for k in kept]
    return run


def interrupted(run, strays, chance):
    """The run with lines from elsewhere among its links, as captions, notes and running heads are."""
    run = list(run)
    for _ in range(3):
        side = chance.randrange(2)
        taken = {k for link in run for k in link[side]}
        lines = [k for k in chance.sample(strays[side], chance.choice([1, 1, 1, 2, 3])) if k not in taken]
        place = chance.randrange(len(run) + 1)
        run[place:place] = [((), (k,)) if side else ((k,), ()) for k in lines]
    return run


def variants(gold, chance):
    """Runs of links. Text+Berg's one file, the only text with a scanner's faults, counts for more."""
    strays = [
        [k for k, line in enumerate(text) for _ in range(1 if line.rstrip()[-1:] in ".!?\"'" else 4)]
        for text in gold.sentences()
    ]
    for run in pieces(gold):
        if len(run) > 5:
            options = [run, interrupted(run, strays, chance), abridged(run, chance)]
            yield from [run, *options] if gold.source == "de" else chance.choices(options, [3, 1, 2])


def examples(gold, embed, chance):
    """Each is a lattice, its case without and with the encoder, and which steps are right."""
    texts = gold.sentences()
    stems = [list(map(words.stems, text)) for text in texts]
    full = [link for link in gold.links() if all(link)]
    bags = [tuple(frozenset().union(*(stems[s][k] for k in link[s])) for s in (0, 1)) for link in full]
    half = len(bags) // 2
    # A lexicon learnt from a run's own gold links would give its answers away.
    cognates, *lexicons = (words.ties(*stems, words.learn(part)) for part in ([], bags[half:], bags[:half]))
    sides = [Side.of(text) for text in texts]
    totals = [sum(sides[s].lengths[k] for link in full for k in link[s]) for s in (0, 1)]
    vectors = [embed(tuple(text)) for text in texts]
    for run in variants(gold, chance):
        kept = [[k for link in run for k in link[s]] for s in (0, 1)]
        if not all(kept):
            continue
        places = np.cumsum([(0, 0), *(tuple(map(len, link)) for link in run)], axis=0)
        band = Band.around(*places.T, tuple(places[-1]), 4)
        cut = [
            Side(side.lengths[k] * max(totals) / total, side.traits[k], side.letters[k])
            for side, k, total in zip(sides, kept, totals, strict=True)
        ]
        lattice = Lattice(band, SHAPES, (cut[0].lengths, cut[1].lengths))
        right = _right(lattice.steps, run, places)
        if right.sum() < len(run):
            continue
        tie = cognates if chance.random() < 0.25 else lexicons[int(np.median(kept[0]) >= full[half][0][0])]
        shared = words.Ties([tie.source[k] for k in kept[0]], [tie.target[k] for k in kept[1]], tie.worth)
        masses = shared.masses(slice(None), slice(None))
        compared = meaning.compare(*([vectors[s][k] for k in kept[s]] for s in (0, 1)), band)
        yield (
            lattice,
            [Case.of(Evidence(*cut, masses, each), lattice.steps) for each in (None, compared)],
            right,
        )


def _right(steps, run, places):
    right, before = np.zeros(len(steps.row)), None
    for link, (row, column) in zip(run, places, strict=False):
        shape = tuple(map(len, link))
        here = (
            (steps.row == row)
            & (steps.column == column)
            & (steps.goes_on == (shape == before and 0 in shape))
        )
        right[here & (steps.down == shape[0]) & (steps.across == shape[1])] = 1
        before = shape
    return right


def fit(lessons, which, seed):
    """Maximise the likelihood of the right paths, and return the mean of the later weights."""
    torch.manual_seed(seed)
    first, weights = lessons[0][1][which], {}
    for name, features, outputs in (("link", first.links.shape[1], 1), ("gap", first.gaps.shape[1], 2)):
        hidden = HIDDEN[name]
        shapes = {
            "in": (features, hidden),
            "threshold": (hidden,),
            "direct": (features, outputs),
            "out": (hidden, outputs),
            "bias": (outputs,),
        }
        weights |= {
            f"{name}_{part}": (0.1 * torch.randn(shape)).requires_grad_() for part, shape in shapes.items()
        }
    optimiser = torch.optim.AdamW(weights.values(), lr=0.005, weight_decay=0.3)
    chance, later = random.Random(seed), []
    for epoch in range(EPOCHS):
        for lattice, cases, right in chance.sample(lessons, len(lessons)):
            case = cases[which]
            links = network(weights, "link", torch.from_numpy(case.links))[:, 0]
            gaps = network(weights, "gap", torch.from_numpy(case.gaps)).ravel()[case.gap_scores]
            scores = np.zeros(case.size)
            scores[case.link_steps], scores[case.gap_steps] = links.detach().numpy(), gaps.detach().numpy()
            excess = torch.from_numpy(lattice.chances(scores) - right).float()
            optimiser.zero_grad()
            (links @ excess[case.link_steps] + gaps @ excess[case.gap_steps]).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 20)
            optimiser.step()
            if epoch >= EPOCHS // 2:
                later.append({name: value.detach().numpy().copy() for name, value in weights.items()})
    return {name: np.mean([each[name] for each in later], axis=0) for name in weights}


def averaged(fits):
    """One network whose score is the mean of theirs."""
    weights = {}
    for name in fits[0]:
        parts, kind = [each[name] for each in fits], name.partition("_")[2]
        if kind in ("in", "threshold"):
            weights[name] = np.concatenate(parts, axis=-1)
        else:
            weights[name] = (np.concatenate(parts) if kind == "out" else sum(parts)) / len(fits)
    return weights


def save(embed):
    fits = []
    for seed in range(FITS):
        chance = random.Random(seed)
        lessons = [lesson for gold in TUNING for lesson in examples(gold, embed, chance)]
        fits.append(fit(lessons, 1, seed))
    tables = {"words": fit(lessons, 0, 0), "meaning": averaged(fits)}
    rounded = {
        name: {part: values.astype(float).round(4).tolist() for part, values in table.items()}
        for name, table in tables.items()
    }
    WEIGHTS.write_text(json.dumps(rounded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    torch.set_num_threads(1)
    save(cache(finish(obtain_encoder()).embed))
