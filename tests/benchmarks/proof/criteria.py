"""What `steered` has to achieve. A system is a list of rows, one a book, all in the same order."""

from dataclasses import dataclass
from statistics import fmean

from scoring import mean

HUMAN, PLAIN, STEERED = "human", "plain", "steered"
TOLERANCE = 0.02


@dataclass(frozen=True)
class Verdict:
    claim: str
    passed: bool | None  # None where a system that it needs was not run
    figures: str = ""


@dataclass(frozen=True)
class Attempt:
    """One request for an MTLD figure."""

    asked: float
    reached: float
    claimed: bool  # Copia said that it was on target
    reachable: bool

    @property
    def miss(self):
        return abs(self.reached / self.asked - 1)


def recovery(systems):
    claim = "1. Closes 75-125% of the MTLD gap and 50% or more of the Yule's I gap, for at most 0.5 BLEU"
    if not {PLAIN, STEERED} <= systems.keys():
        return Verdict(claim, None)
    mtld, yule_i = (closed(systems, STEERED, measure) for measure in ("mtld", "yule_i"))
    change = mean(systems[STEERED]).bleu - mean(systems[PLAIN]).bleu
    passed = 0.75 <= mtld <= 1.25 and yule_i >= 0.5 and change >= -0.5
    return Verdict(claim, passed, f"MTLD {mtld:.0%}, Yule's I {yule_i:.0%}, BLEU {change:+.2f}")


def against_ranked(systems):
    claim = "2. Is nearer the human MTLD than each ranked variant that was run, with a higher chrF"
    rivals = [name for name in systems if name not in (HUMAN, PLAIN, STEERED)]
    if STEERED not in systems or not rivals:
        return Verdict(claim, None)
    found = {name: (distance(systems, name), mean(systems[name]).chrf) for name in (STEERED, *rivals)}
    passed = all(found[STEERED][0] < found[name][0] and found[STEERED][1] > found[name][1] for name in rivals)
    figures = "; ".join(f"{name} {away:.2f} away, chrF {chrf:.2f}" for name, (away, chrf) in found.items())
    return Verdict(claim, passed, figures)


def synonym_spread(systems):
    claim = "3. Moves PTF and CDU toward the human values"
    if not {PLAIN, STEERED} <= systems.keys():
        return Verdict(claim, None)
    passed, figures = True, []
    for measure in ("ptf", "cdu"):
        human, plain, steered = (getattr(mean(systems[name]), measure) for name in (HUMAN, PLAIN, STEERED))
        passed &= abs(steered - human) < abs(plain - human)
        figures.append(f"{measure.upper()} {plain:.4f} to {steered:.4f}, human {human:.4f}")
    return Verdict(claim, passed, "; ".join(figures))


def landing(attempts):
    claim = "4. Lands within 2% of an MTLD target that the candidates allow, and says so when they do not"
    if not attempts:
        return Verdict(claim, None)
    misses = [attempt.miss for attempt in attempts if attempt.reachable]
    landed = sum(miss <= TOLERANCE for miss in misses)
    truthful = sum(attempt.claimed == (attempt.miss <= TOLERANCE) for attempt in attempts)
    figures = (
        f"{landed} of {len(misses)} landed, the worst {max(misses):.2%} away; "
        f"{truthful} of {len(attempts)} reports were true"
    )
    return Verdict(claim, landed == len(misses) and truthful == len(attempts), figures)


def closed(systems, name, measure):
    """The share of the gap between the plain and the human means."""
    human, plain, own = (getattr(mean(systems[each]), measure) for each in (HUMAN, PLAIN, name))
    return (own - plain) / (human - plain)


def distance(systems, name):
    return fmean(abs(own.mtld - human.mtld) for own, human in zip(systems[name], systems[HUMAN], strict=True))
