"""A language model behind an OpenAI-compatible server: `--model llm:NAME`, or `llm:NAME@http://HOST:PORT`."""

from __future__ import annotations

from workbench import plugin_api as copia

from .naming import parsed


@copia.hookimpl
def copia_engines() -> list[copia.Engine]:
    title = "A language model in Ollama, llama.cpp or LM Studio"
    return [copia.Engine("llm", title, _open, "gemma3@http://localhost:11434", _host)]


def _host(name: str) -> str:
    return parsed(name).elsewhere


def _open(name: str, source: str, target: str) -> copia.TextEngine:
    from .engine import LanguageModel
    from .server import found

    wanted = parsed(name)
    return LanguageModel(found(wanted.model, wanted.url), source, target)
