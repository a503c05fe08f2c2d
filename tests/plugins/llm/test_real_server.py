import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from workbench.engines.interface import Request
from workbench.jobs.desk.desk import open_desk
from workbench.jobs.translate import Options, translate
from workbench.progress import finish

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    quiet = {"OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    with log.open("wb") as file:
        server = subprocess.Popen(command, stdout=file, stderr=file, env=os.environ | quiet)
    try:
        deadline = time.monotonic() + 600
        while f"127.0.0.1:{port}" not in log.read_text(errors="replace"):
            assert server.poll() is None, log.read_text(errors="replace")
            assert time.monotonic() < deadline
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def test_a_real_reply_that_is_cut_off_is_known_to_be(url, llm):
    messages = llm("prompt").messages(Request("Der Hund schläft im Garten."), "de", "en")
    [reply] = llm("server").Server(url, MODEL).chat(messages, 2, 0, 3, 0)
    assert reply.text
    assert not reply.finished


def test_a_real_server_that_ignores_n_gives_several_checked_candidates(url, tmp_path):
    book = tmp_path / "house.txt"
    book.write_text("La maison est grande.\n", encoding="utf-8")
    options = Options(f"llm:{MODEL}@{url}", candidates=5)
    outcome = finish(translate(book, tmp_path / "house.copia", source="fr", target="en", options=options))
    [found] = finish(open_desk(outcome.path)).candidates.values()
    assert len(found) > 1
    assert found[0].sound
    assert "house" in found[0].text.plain
    for candidate in found:
        assert candidate.score < 0
        assert not any(sign in candidate.text.plain.lower() for sign in ("translat", "<", "\n", "“", "`"))
