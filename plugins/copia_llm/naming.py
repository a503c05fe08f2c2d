"""What follows `llm:` in a model's name: MODEL, or MODEL@SERVER."""

import ipaddress
import re
from dataclasses import dataclass

from workbench import plugin_api as copia

# LM Studio has names such as qwen3@q4_k_m, so a server shows itself by a scheme, a dot, a port or a bracket.
_AT_SERVER = re.compile(r"(?i)@(?=\w+://|[^@/]*[.:[]|localhost)")
_SERVER = re.compile(
    r"(?:(https?)://)?([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?((?:/[\w~-][\w.~-]*)*)/*", re.I | re.A
)
_CLOUD = re.compile(r"(?i)[:-]cloud$")  # a local Ollama passes these on to its makers' service


@dataclass(frozen=True, slots=True)
class Name:
    model: str
    url: str = ""  # up to and with /v1; none for whichever usual server has the model
    elsewhere: str = ""  # where the text ends up, unless on this machine


def parsed(name: str) -> Name:
    model, *server = _AT_SERVER.split(name, maxsplit=1)
    if re.search(r"(?i)://|^(?:localhost|[\d.]{7,}):\d", model):
        raise copia.CopiaError("Give the model before its server, as in llm:gemma3@http://127.0.0.1:8080.")
    cloud = ["ollama.com"] if _CLOUD.search(model.strip()) else []
    if not server:
        return Name(model.strip(), "", "".join(cloud))
    found = _SERVER.fullmatch(server[0].strip())
    if not found or int(found[3] or 0) > 65535:
        # It is not repeated, as it may hold a password.
        raise copia.CopiaError(
            "A server is written as http://HOST:PORT, with at most a path after it; "
            "a key or password goes in the environment variable COPIA_LLM_KEY."
        )
    host = "127.0.0.1" if found[2] == "0.0.0.0" else found[2].lower()  # as a server prints where it listens
    origin = f"{(found[1] or 'http').lower()}://{host}{f':{found[3]}' if found[3] else ''}"
    path = re.sub(r"(?:/chat)?/completions$|/models$", "", found[4]) or "/v1"
    return Name(model.strip(), origin + path, " and ".join([origin] * (not _is_loopback(host)) + cloud))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
