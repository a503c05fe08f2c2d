"""A language of a few hundred sentences, which a tiny model learns in seconds."""

import random
from itertools import product

WHO = {"The man": "Der Mann", "The woman": "Die Frau", "The child": "Das Kind", "The dog": "Der Hund"}
DID = {"went": "ging", "came": "kam", "ran": "lief", "drove": "fuhr"}
WHEN = {"soon": "bald", "often": "oft", "then": "dann", "never": "nie"}
WHERE = {"home": "nach Hause", "to the market": "zum Markt", "into the garden": "in den Garten"}


def pairs(count=192):
    every = [
        (" ".join(own for own, _ in parts) + ".", " ".join(other for _, other in parts) + ".")
        for parts in product(WHO.items(), DID.items(), WHEN.items(), WHERE.items())
    ]
    return random.Random(0).sample(every, len(every))[:count]


def table(path, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path
