import json
import pickle
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from workbench.engines import cache
from workbench.engines.models import fetch, listings, obtain, remove
from workbench.engines.vocabulary import Vocabulary
from workbench.errors import CopiaError
from workbench.progress import finish

OPUS, M2M100 = "Helsinki-NLP/opus-mt-en-de", "facebook/m2m100_418M"


def watch(job):
    """The job's result, and all that it yielded."""
    seen = []
    while True:
        try:
            seen.append(next(job))
        except StopIteration as end:
            return end.value, seen


def notices(seen):
    return [progress.notice for progress in seen if progress.notice]


def failure(job):
    with pytest.raises(CopiaError) as caught:
        finish(job)
    message = str(caught.value)
    assert message.endswith(".") and ". " not in message and "\n" not in message
    return message


def folders(root):
    return list(root.glob("models/*/"))


def put_in_cache(model, name):
    model = replace(model, name=name, folder=shutil.copytree(model.folder, cache.place(name)))
    cache.seal(model)
    return model


def test_a_refused_model_is_named_and_the_next_is_fetched_without_spare_files(
    hub, tiny, tmp_path, empty_cache
):
    hub.models[M2M100] = shutil.copytree(tiny("m2m100").checkpoint, tmp_path / "published")
    for spare in ("pytorch_model.bin", "rust_model.ot", "modeling_custom.py"):
        (hub.models[M2M100] / spare).write_text("not needed")

    model, seen = watch(obtain(None, "en", "de"))

    assert (model.name, model.revision, model.family) == (M2M100, hub.commit, "m2m100")
    assert notices(seen) == [f"The model hub refused {OPUS}, so Copia tries {M2M100} instead."]
    assert any(progress.unit == "bytes" and progress.total for progress in seen)
    assert any(progress.stage.startswith("Converting") for progress in seen)
    assert not [path for path in hub.requests if path.endswith((".bin", ".ot", ".py"))]
    assert folders(empty_cache) == [model.folder]
    assert not list((tmp_path / "hub-client").rglob("*.safetensors"))
    assert Vocabulary(pickle.loads(pickle.dumps(model)), "en", "de").target_start == ["__de__"]


@pytest.mark.parametrize("status", [401, 404])
def test_a_named_model_that_is_refused_is_not_replaced(hub, status):
    hub.status = status
    assert f"refused {OPUS} (HTTP {status})" in failure(obtain(OPUS, "en", "de"))
    assert hub.requests == [f"/api/models/{OPUS}"]


def test_a_gated_models_files_count_as_a_refusal(hub, tiny):
    hub.models[M2M100] = tiny("m2m100").checkpoint
    hub.gated.add(M2M100)
    assert "refused every model for Icelandic into Dutch" in failure(obtain(None, "is", "nl"))


def test_a_failing_hub_stops_the_search_instead_of_settling_for_a_worse_model(hub):
    hub.status = 503
    assert "try again later" in failure(obtain(None, "en", "de"))
    assert hub.requests == [f"/api/models/{OPUS}"]


def test_no_network_stops_at_the_first_model(hub, monkeypatch, empty_cache):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        message = failure(obtain(None, "en", "de"))
    assert OPUS in message and "network" in message
    assert not folders(empty_cache)


@pytest.mark.slow
def test_a_cut_download_is_a_network_fault_and_leaves_nothing(hub, tiny, empty_cache):
    hub.models[OPUS], hub.weights = tiny("marian").checkpoint, "cut"
    assert "network" in failure(obtain(None, "en", "de"))
    assert not folders(empty_cache)


def test_a_stalled_download_can_be_cancelled_and_holds_up_a_second_until_then(hub, tiny, empty_cache):
    hub.models[OPUS], hub.weights = tiny("marian").checkpoint, "stalled"
    first, second = obtain(OPUS, "en", "de"), fetch(OPUS)
    assert any(hub.stalling.is_set() for _ in first)
    assert next(second).stage.startswith("Waiting")

    first.close()
    assert hub.hung_up.wait(5)
    assert not folders(empty_cache)
    assert next(second).stage.startswith("Looking")
    second.close()


@pytest.mark.slow
def test_a_killed_fetch_leaves_no_model_and_no_process_and_the_next_succeeds(hub, tiny, empty_cache):
    hub.models[OPUS], hub.weights = tiny("marian").checkpoint, "stalled"
    script = f"from workbench.engines.models import fetch\nfor _ in fetch({OPUS!r}): pass"
    with subprocess.Popen([sys.executable, "-c", script]) as copia:
        began = hub.stalling.wait(60)
        copia.kill()
    assert began and hub.hung_up.wait(5)
    assert not cache.cached_models()

    hub.weights = "whole"
    assert folders(empty_cache) != [cache.place(OPUS)]
    assert finish(fetch(OPUS)).family == "marian"
    assert folders(empty_cache) == [cache.place(OPUS)]


def test_a_cached_model_is_used_without_the_network_or_the_heavy_libraries(hub, tiny):
    put_in_cache(tiny("m2m100").model, M2M100)
    script = (
        "import sys\n"
        "from workbench.engines import models, vocabulary\n"
        "from workbench.progress import finish\n"
        "model = finish(models.obtain(None, 'en', 'de'))\n"
        "vocabulary.Vocabulary(model, 'en', 'de').encode('Yes.')\n"
        "print(model.name, *{'torch', 'transformers', 'huggingface_hub'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [M2M100]
    assert not hub.requests


def test_of_two_cached_models_the_better_is_taken(hub, tiny):
    put_in_cache(tiny("m2m100").model, M2M100)
    best = put_in_cache(tiny("marian").model, OPUS)
    model, seen = watch(obtain(None, "en", "de"))
    assert model == best and not notices(seen)


def test_settling_for_a_cached_model_says_how_to_get_a_better_one(hub, tiny):
    put_in_cache(tiny("m2m100").model, M2M100)
    _, seen = watch(obtain(None, "en", "de"))
    assert f"copia models fetch {OPUS}" in notices(seen)[0]


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("model.bin", lambda path: path.write_bytes(path.read_bytes()[:-4] + b"oops")),
        ("target.spm", lambda path: path.unlink()),
        ("copia.json", lambda path: path.write_text("[")),
    ],
)
def test_a_damaged_cache_entry_is_fetched_again(hub, tiny, file, damage):
    damage(put_in_cache(tiny("marian").model, OPUS).folder / file)
    job = obtain(None, "en", "de")
    assert f"{OPUS} is damaged" in next(progress.notice for progress in job if progress.notice)
    job.close()


@pytest.mark.parametrize(
    ("name", "source", "target", "cause"),
    [
        ("google-t5/t5-small", "en", "nl", "does not translate English into Dutch"),
        ("opus-mt-en-de", "en", "fr", "does not translate English into French"),
        (None, "eo", "nl", "no model for Esperanto into Dutch"),
        (None, "de", "de", "Both languages are German"),
        (" ", "en", "de", "name is empty"),
        ("./no/such/folder", "en", "de", "There is no folder"),
        ("press/house..style", "en", "de", "neither a folder nor a name"),
        (__file__, "en", "de", "There is no folder"),
    ],
)
def test_what_cannot_work_is_refused_without_asking_the_hub(hub, name, source, target, cause):
    assert cause in failure(obtain(name, source, target))
    assert not hub.requests


def test_an_uncatalogued_model_for_another_pair_is_refused_before_its_weights_are_fetched(hub, tiny):
    hub.models["press/house-style"] = tiny("marian").checkpoint
    assert "does not translate English into French" in failure(obtain("press/house-style", "en", "fr"))
    assert "vocab.json" in hub.downloads and "pytorch_model.bin" not in hub.downloads


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("config.json", None, "has no config.json"),
        ("config.json", "{", "config.json is damaged"),
        ("config.json", json.dumps({"model_type": "bert"}), "model type is bert"),
        ("source.spm", None, "has no source.spm"),
        ("pytorch_model.bin", None, "has no model.safetensors or pytorch_model.bin"),
        pytest.param("pytorch_model.bin", "half a file", "converting it failed", marks=pytest.mark.slow),
    ],
)
def test_a_folder_that_is_no_usable_model_gets_its_cause(
    hub, tiny, tmp_path, empty_cache, file, content, cause
):
    folder = shutil.copytree(tiny("marian").checkpoint, tmp_path / "model")
    (folder / file).write_text(content) if content else (folder / file).unlink()
    assert cause in failure(obtain(str(folder), "en", "de"))
    assert not folders(empty_cache)


@pytest.mark.slow
def test_a_folder_is_converted_once_and_again_when_it_changes(hub, tiny, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny("marian").checkpoint, tmp_path / "mein Modell ü")
    monkeypatch.chdir(tmp_path)
    first = finish(obtain("mein Modell ü", "en", "de"))
    again, seen = watch(obtain(f"{folder}/", "en", "de"))
    assert again == first and first.name == str(folder)
    assert {progress.stage for progress in seen} == {"Checking the model"}

    shutil.copytree(tiny("marian-multilingual").checkpoint, folder, dirs_exist_ok=True)
    changed, seen = watch(obtain(str(folder), "en", "nl"))
    assert changed.revision != first.revision
    assert "out of date" in notices(seen)[0]

    finish(remove(str(folder)))
    assert (folder / "config.json").exists() and not changed.folder.exists()
    assert not hub.requests


def test_a_cache_that_cannot_be_written_is_named(hub, empty_cache):
    empty_cache.write_text("a file where the folder should be")
    assert str(empty_cache) in failure(obtain(None, "en", "de"))


def test_listings_show_what_is_cached_and_removing_frees_it(hub, tiny, empty_cache):
    put_in_cache(tiny("marian").model, OPUS)
    put_in_cache(tiny("marian-multilingual").model, "press/house-style")
    rows = listings("en", "de")
    assert [(row.name, row.cached) for row in rows] == [
        (OPUS, True),
        (M2M100, False),
        ("google-t5/t5-small", False),
        ("press/house-style", True),
    ]
    assert "press/house-style" not in [row.name for row in listings("en", "fr")]

    assert finish(remove("opus-mt-en-de")) == rows[0].size > 0
    assert folders(empty_cache) == [cache.place("press/house-style")]
    assert "not in the cache" in failure(remove(OPUS))
