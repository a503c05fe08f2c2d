import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module

import pytest

from workbench.plugins.loading import installed

GERMAN = {
    "The lamp was lit.": ["Die Lampe brannte.", "Die Lampe war an.", "Die Leuchte brannte."],
    "Nobody came to the door.": ["Niemand kam an die Tür.", "Keiner kam an die Pforte."],
    "In the morning it rained.": ["Am Morgen regnete es.", "Es regnete am Morgen."],
    "rained": ["regnete"],
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(200, {"data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        sentence = re.search("<sentence>(.*)</sentence>", body["messages"][-1]["content"])[1]
        self.server.keys.append(self.headers["Authorization"])
        if sentence != "1":
            self.server.asked.append(body)
        answer = self.server.answer(sentence, body)
        if answer is not None:
            self.send(*(answer if isinstance(answer, tuple) else (200, completion(answer))))

    def send(self, status, answer, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


def completion(choices):
    def filled(choice):
        given = {"message": {"content": choice}} if isinstance(choice, str) else choice
        return {"finish_reason": "stop", **given}

    return {"choices": [filled(each) for each in (choices if isinstance(choices, list) else [choices])]}


class Fake(ThreadingHTTPServer):
    """Like Ollama, it ignores `n`. `answer` gives choices, a status and a body, or None to hang up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.name = f"llm:tiny@{self.url}"
        self.models, self.asked, self.keys = ["tiny:latest"], [], []
        self.german, self.answer = dict(GERMAN), self.usual

    def usual(self, sentence, body):
        versions = self.german.get(sentence, ["Eins."])
        return versions[body.get("seed", 0) % 100 % len(versions)]

    def handle_error(self, *_):
        """A client that has timed out is gone."""


@pytest.fixture
def serve():
    servers = []

    def serve():
        servers.append(Fake())
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield serve
    for each in servers:
        each.shutdown()
        each.server_close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def llm():
    """A module of the plugin, by name."""
    assert "llm" in installed().modules
    return lambda name: import_module(f"copia_llm.{name}")
