"""Whether a segment is confirmed, as XLIFF 1.2, XLIFF 2, Trados and memoQ each say it."""

from lxml import etree

from workbench.formats.xliff.codes import name_of

TRADOS_CONFIRMED = frozenset({"Translated", "ApprovedTranslation", "ApprovedSignOff"})
MEMOQ_STATUS = "{MQXliff}status"

_MEMOQ_CONFIRMED = ("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread")
_CONFIRMED = ("translated", "reviewed", "signed-off", "final")
_SUGGESTED = ("mt-suggestion", "leveraged-mt", "tm-suggestion", "fuzzy-match")


def is_confirmed(keeper: etree._Element) -> bool:
    """`keeper` has the state: a <trans-unit>, an XLIFF 2 <segment> or Trados's <seg>."""
    if name_of(keeper) == "seg":
        return keeper.get("conf") in TRADOS_CONFIRMED
    if name_of(keeper) == "segment":
        return keeper.get("state") in _CONFIRMED
    if MEMOQ_STATUS in keeper.attrib:
        return keeper.get(MEMOQ_STATUS) in _MEMOQ_CONFIRMED
    target = keeper.find("{*}target")
    if target is not None and target.get("state") == "translated":
        return target.get("state-qualifier") not in _SUGGESTED
    return keeper.get("approved") == "yes" or (target is not None and target.get("state") in _CONFIRMED)


def set_state(keeper: etree._Element, confirmed: bool) -> None:
    """Confirmed is "translated" and not "final", which would lock a reviewer out."""
    if name_of(keeper) == "seg":
        _forget(keeper, "origin-system", "percent", "text-match", "struct-match")
        keeper.attrib.update({"conf": "Translated" if confirmed else "Draft", "origin": "interactive"})
    elif name_of(keeper) == "segment":
        _forget(keeper, "subState")
        keeper.set("state", "translated" if confirmed else "initial")
    elif MEMOQ_STATUS in keeper.attrib:
        keeper.set(MEMOQ_STATUS, "ManuallyConfirmed" if confirmed else "PartiallyEdited")
    elif (target := keeper.find("{*}target")) is not None:
        _forget(keeper, "approved")
        _forget(target, "state-qualifier")
        target.set("state", "translated" if confirmed else "needs-review-translation")


def _forget(element: etree._Element, *names: str) -> None:
    for name in names:
        if name in element.attrib:
            del element.attrib[name]
