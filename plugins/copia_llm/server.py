"""Talking to an OpenAI-compatible server, with the faults of Ollama, llama.cpp and LM Studio."""

import math
import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import requests

from workbench.plugin_api import CopiaError

USUAL = tuple(f"http://127.0.0.1:{port}/v1" for port in (11434, 8080, 1234))  # Ollama, llama.cpp, LM Studio

_PATIENCE = 300.0  # seconds for a reply, or for a model to load
_TO_CONNECT = 5.0
_OVERFLOW = re.compile(r"(?i)context[ _](size|length|window)|n_ctx|too many tokens")
_BUSY = (429, 503)
_FAULTS = (200, 400, 413, 422, 500, 501, 502, 504)  # LM Studio may give an error with 200
_ENDED = ("stop", "eos", "eos_token", "end_turn", "", None)
_KEPT = "what is translated so far is kept."


class Overflow(Exception):
    """The prompt does not fit the model's context."""


class Rejected(CopiaError):
    """The server is there, and failed on this request."""


class Stalled(CopiaError):
    """The server took this request, and gave no reply in time."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    finished: bool  # neither cut off nor refused
    thought: bool  # the model reasoned first
    log_probabilities: tuple[float, ...] = ()


class Server:
    def __init__(self, url: str, model: str, key: str = "") -> None:
        if not (key.isascii() and key.isprintable()):
            raise CopiaError("COPIA_LLM_KEY has characters that no key has; set it again.")
        self.url, self.model, self._key = url, model, key
        self._patience = _patience()
        self._session = requests.Session()
        self._session.trust_env = False  # a proxy would carry the text elsewhere
        self._extras = ["n", "logprobs", "generation_config", "seed"]  # those that it has not refused

    def models(self) -> list[str]:
        """Sends no text. None if this is not such a server."""
        with suppress(requests.RequestException, ValueError, LookupError, TypeError):
            listing = self._send("GET", "models", None, _TO_CONNECT).json()
            return [str(each["id"]) for each in listing["data"]]
        return []

    def chat(
        self, messages: Sequence[dict[str, str]], most: int, heat: float, n: int, seed: int
    ) -> list[Reply]:
        """Up to `n` replies, of up to `most` tokens."""
        wanted = {
            "n": n if n > 1 else None,
            "logprobs": True,
            "seed": seed % 2**31,
            # `transformers serve` ignores the temperature without it.
            "generation_config": '{"do_sample": true}' if heat else None,
        }
        body = {"model": self.model, "messages": messages, "max_tokens": most, "temperature": heat}
        extras = {name: wanted[name] for name in self._extras if wanted[name] is not None}
        # A server may refuse an extra instead of ignoring it. One is given up only if that helps,
        # so a fault that may be a passing one is first given a second try with them all.
        status = 0
        for without in ([], [], *([name] for name in extras), list(extras)):
            if not without and 400 <= status < 500:
                continue
            sent = {name: value for name, value in extras.items() if name not in without}
            status, answer = self._post({**body, "stream": False, **sent})
            complaint = str(answer.get("error") or answer.get("detail") or "")
            if status == 200 and not complaint and (replies := _replies(answer)) is not None:
                self._extras = [name for name in self._extras if name not in without]
                return replies
            if _OVERFLOW.search(complaint):
                raise Overflow
            if status not in _FAULTS:
                break
        raise (Rejected if status in _FAULTS else CopiaError)(self._explained(status, complaint))

    def _post(self, body: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        """Waits while the server is busy or loading, and forgives it one time-out or dropped connection."""
        deadline, pause, forgiven = time.monotonic() + self._patience, 0.1, False
        while True:
            try:
                response = self._send("POST", "chat/completions", body, self._patience)
            except requests.RequestException as error:
                if forgiven:
                    kind = Stalled if isinstance(error, requests.ReadTimeout) else CopiaError
                    raise kind(self._unreached(error)) from None
                forgiven = True
                continue
            if response.status_code not in _BUSY or time.monotonic() > deadline:
                with suppress(ValueError):
                    if isinstance(answer := response.json(), dict):
                        return response.status_code, answer
                return response.status_code, {}
            asked = response.headers.get("Retry-After", "")
            time.sleep(min(max(pause, int(asked) if asked.isdecimal() else 0), self._patience))
            pause = min(2 * pause, 5)

    def _send(
        self, method: str, path: str, body: dict[str, Any] | None, patience: float
    ) -> requests.Response:
        return self._session.request(
            method,
            f"{self.url}/{path}",
            json=body,
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=(_TO_CONNECT, patience),
            allow_redirects=False,
        )

    def _unreached(self, error: requests.RequestException) -> str:
        if isinstance(error, requests.ReadTimeout):
            return (
                f"The server at {self.url} twice gave no reply in {self._patience:g} seconds; restart it, "
                f"choose a smaller model, or set COPIA_LLM_TIMEOUT to more: {_KEPT}"
            )
        if isinstance(error, requests.exceptions.SSLError):
            return f"The server at {self.url} has no certificate that can be trusted; check its address."
        return f"The server at {self.url} does not answer; start it and translate again: {_KEPT}"

    def _explained(self, status: int, complaint: str) -> str:
        """Never in the server's own words, which may quote the book or the key."""
        server = f"The server at {self.url}"
        if 300 <= status < 400:
            return f"{server} redirects elsewhere, which Copia does not follow; name the right address."
        if status in (401, 403):
            return f"{server} wants a valid key; put one in the environment variable COPIA_LLM_KEY."
        if status in _BUSY:
            return f"{server} is still busy or loading after {self._patience:g} seconds; try later: {_KEPT}"
        if re.search(r"(?i)memory", complaint):
            return f"{server} lacks the memory for {self.model}; choose a smaller model."
        offered = self.models() if status < 500 else []
        if offered and (complaint or status != 200) and not matching(self.model, offered):
            return f"{server} has no model {self.model}; load it there, or choose from {listed(offered)}."
        if (status == 200 and not complaint) or (status in (404, 405) and not offered):
            return (
                f"{server} does not answer as an OpenAI-compatible server does; check its address, "
                "which usually ends with the port or with /v1."
            )
        return f"{server} failed (HTTP {status}); its own log says why, and {_KEPT}"


def found(model: str, url: str, usual: Sequence[str] = USUAL) -> Server:
    """The named server, or else the first usual one that lists the model. Only a named one gets the key."""
    key = os.environ.get("COPIA_LLM_KEY", "").strip()
    if model and url:
        return Server(url, model, key)
    offered: list[str] = []
    for server in [Server(url, model, key)] if url else [Server(each, model) for each in usual]:
        own = server.models()
        if name := matching(model, own):
            return Server(server.url, name)
        offered += own
    if offered:
        fault = f"No server here has the model {model}" if model else "Name the model, as llm:NAME"
        raise CopiaError(f"{fault}; choose from {listed(offered)}.")
    raise CopiaError(
        f"No server lists a model at {', '.join([url] if url else usual)}; start Ollama, llama.cpp or LM "
        "Studio and let it load one, or name the server, as in llm:gemma3@http://127.0.0.1:8000."
    )


def matching(model: str, offered: Sequence[str]) -> str:
    """Ollama adds `:latest` to a name, llama.cpp a file's folder and ending, and LM Studio a publisher."""

    def short(name: str) -> str:
        return re.sub(r".*[/\\]|:latest$|\.gguf$", "", name.casefold())

    alike = (each for each in offered if model and model.casefold() in (each.casefold(), short(each)))
    return model if model in offered else next(alike, "")


def listed(names: Sequence[str]) -> str:
    return ", ".join("".join(filter(str.isprintable, name))[-80:] for name in names[:12])


def _replies(answer: dict[str, Any]) -> list[Reply] | None:
    """None if the answer is malformed."""
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        return [_reply(choice) for choice in answer["choices"]]
    return None


def _reply(choice: dict[str, Any]) -> Reply:
    message = choice["message"]
    text = message.get("content") or ""
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part.get("type") == "text")
    tokens = (choice.get("logprobs") or {}).get("content") or ()
    return Reply(
        text.strip(),
        choice.get("finish_reason") in _ENDED and not message.get("refusal"),
        bool(
            message.get("reasoning")
            or message.get("reasoning_content")
            or re.match(r"\s*[<[](?i:think)", text)
        ),
        tuple(float(each["logprob"]) for each in tokens if each.get("logprob") is not None),
    )


def _patience() -> float:
    with suppress(ValueError):
        seconds = float(os.environ.get("COPIA_LLM_TIMEOUT") or _PATIENCE)
        if seconds > 0 and math.isfinite(seconds):
            return seconds
    raise CopiaError("COPIA_LLM_TIMEOUT is not a number of seconds; set it to one such as 600.")
