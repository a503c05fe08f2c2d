"""Several translations of each sentence from a chat model, whatever its server leaves out."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import randbits
from statistics import fmean

from workbench.plugin_api import CopiaError, Offer, Request

from .chatter import Sieve
from .prompt import messages, restored
from .server import Overflow, Rejected, Reply, Server, Stalled

_HEAT = 0.8  # for all but the first reply, which is the model's likeliest
_SPARE = 2  # more replies that are asked for, when none has been of use
_TO_THINK = 4096  # more tokens for a model that reasons first
_SEEDS = 100  # for each of the run's


class LanguageModel:
    def __init__(self, server: Server, source: str, target: str) -> None:
        self._server, self._languages = server, (source, target)
        self._sieve = Sieve(source, target)
        self._room = 0
        self._stalled = False  # on the last sentence
        self._try_out()

    def _try_out(self) -> None:
        """With none of the book, this loads the model and shows whether it works."""
        try:
            self._server.chat(messages(Request("1"), *self._languages), 1, 0, 1, 0)
        except Overflow:
            raise CopiaError(
                f"The context of {self._server.model} is too short; load it with 2,048 tokens or more."
            ) from None

    def translate(self, requests: Sequence[Request], count: int, seed: int) -> list[list[Offer]]:
        return [self._fitted(request, count, seed) for request in requests]

    def _fitted(self, request: Request, count: int, seed: int) -> list[Offer]:
        for shortened in dict.fromkeys((request, replace(request, preceding=""))):
            try:
                offers = self._offers(shortened, count, seed)
            except Overflow:
                continue
            except Stalled:
                if self._stalled:
                    raise
                self._try_out()  # or else every later run would stop at this same sentence
                self._stalled = True
                return []
            self._stalled = False
            return offers
        return []

    def _offers(self, request: Request, count: int, seed: int) -> list[Offer]:
        offers: list[Offer] = []
        asked = 0
        while asked < count + _SPARE * (not offers):
            wanted = max(count - asked, 1) if asked else 1
            # Spare tries differ each time, or translating again would only repeat a failure.
            own = seed * _SEEDS + asked if asked < count else randbits(31)
            replies = self._replies(request, _HEAT if asked else 0, wanted, own)
            offers += filter(None, (self._offer(reply, request.text) for reply in replies))
            asked += max(len(replies), 1)
        return offers[:count]

    def _replies(self, request: Request, heat: float, count: int, seed: int) -> list[Reply]:
        # A token for each byte is several times what any translation takes, and soon stops a loop.
        most = len(request.text.encode()) + 64 + self._room
        try:
            replies = self._server.chat(messages(request, *self._languages), most, heat, count, seed)
        except Rejected:
            self._try_out()  # one sentence that a working server fails on must not hold up the book
            return []
        if not self._room and any(each.thought and not each.finished for each in replies):
            self._room = _TO_THINK
            return self._replies(request, heat, count, seed)
        return replies

    def _offer(self, reply: Reply, original: str) -> Offer | None:
        if not (reply.finished and (text := self._sieve.translation(reply.text, original))):
            return None
        # The odds of a reply with reasoning or chatter in it are not the translation's.
        odds = () if reply.thought or len(text) < len(reply.text) - 2 else reply.log_probabilities
        return Offer(restored(text, original), fmean(odds) if any(odds) else None, len(odds))
