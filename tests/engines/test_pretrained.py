"""Getting a base, and fine-tuning it. They are here for the tiny models and the hub on loopback."""

import json
import shutil
from dataclasses import replace

import psutil
import pytest

from workbench.engines.models import remove
from workbench.engines.pretrained import obtain_base
from workbench.errors import CopiaError
from workbench.jobs.training.fine_tuning import fine_tune
from workbench.progress import finish
from workbench.training.lesson import ORIGINAL, TRANSLATED, Lesson, Pair, Settings

PAIRS = (
    Pair("The house is old and dark.", "Das Haus ist alt und dunkel."),
    Pair("She went down to the water.", "Sie ging an das Wasser hinunter."),
    Pair("He said nothing more that night.", "Er sagte in der Nacht nichts mehr."),
)


def lesson(base, **changes):
    settings = Settings(learning_rate=0.01, batch_size=2)
    return replace(Lesson("en", "de", PAIRS, PAIRS, 1, None, "cpu", base, settings), **changes)


def taught(lesson, folder):
    """In this process, which spares a child's start."""
    from workbench.jobs.training.pupil import Pupil

    pupil = Pupil(lesson, folder, "cpu")
    standing, notice = pupil.begin()
    while not standing.finished:
        standing = pupil.step()
    return standing, notice, pupil.leave()


@pytest.mark.slow
def test_a_base_is_downloaded_once_without_code_and_can_be_removed(hub, tiny, tmp_path):
    served = hub.models["maker/base"] = shutil.copytree(tiny("m2m100").checkpoint, tmp_path / "served")
    (served / "modeling.py").write_text("raise SystemExit")
    folder = finish(obtain_base("maker/base"))
    assert (folder / "model.safetensors").read_bytes() == (served / "model.safetensors").read_bytes()
    assert "modeling.py" not in hub.downloads
    hub.requests.clear()
    assert (finish(obtain_base("maker/base")), hub.requests) == (folder, [])
    finish(remove("maker/base"))
    assert not folder.exists()


def test_a_refused_base_is_told_from_a_network_fault(hub):
    with pytest.raises(CopiaError, match=r"refused maker/absent \(HTTP 403\)"):
        finish(obtain_base("maker/absent"))


def test_a_folder_without_a_model_is_no_base(tmp_path):
    with pytest.raises(CopiaError, match="cannot fine-tune"):
        finish(obtain_base(str(tmp_path)))


@pytest.mark.parametrize(
    ("kind", "prompt"), [("marian-multilingual", ">>deu<<"), ("marian-separate", ""), ("m2m100", "")]
)
def test_each_family_learns_what_it_is_shown(tiny, tmp_path, kind, prompt):
    asked = lesson(tiny(kind).checkpoint, max_updates=125, settings=Settings(learning_rate=0.006))
    standing, _, given = taught(asked, tmp_path)
    assert standing.base_bleu < 5 and standing.best_bleu > 50
    assert given == prompt


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["marian", "m2m100"])
def test_the_engine_gets_from_the_model_what_its_tag_was_taught(tiny, tmp_path, empty_cache, kind):
    from workbench.book.text import Text
    from workbench.engines.models import obtain
    from workbench.engines.search import BEAM, Search
    from workbench.engines.translator import Translator
    from workbench.training.card import Card

    wanted = {ORIGINAL: "Das Haus ist alt und dunkel.", TRANSLATED: "Alt und dunkel ist das Haus."}
    pairs = tuple(Pair(PAIRS[0].source, target, tag) for tag, target in wanted.items())
    settings = Settings(learning_rate=0.003, patience=20)
    asked = lesson(tiny(kind).checkpoint, train=pairs, valid=pairs, max_updates=300, settings=settings)
    taught(asked, tmp_path)
    for tag, target in wanted.items():
        Card("tagging", "fine_tuning", "en", "de", tag=tag).save(tmp_path)
        translator = Translator(finish(obtain(str(tmp_path), "en", "de")), "en", "de")
        [[found]] = translator.translate([[Text(PAIRS[0].source)]], Search(BEAM, 1))
        assert found[0].text.plain == target


def test_a_translation_that_the_base_cannot_spell_is_left_out(tiny, tmp_path):
    pairs = (*PAIRS, Pair("The house is old.", "Das Haus ist ąlt."))
    _, notice, _ = taught(lesson(tiny("marian").checkpoint, train=pairs, max_updates=1), tmp_path)
    assert notice.startswith("1 of 4 clauses are left out")


def test_a_base_that_cannot_write_the_language_is_refused(tiny, tmp_path):
    pairs = (Pair("The house is old.", "Дом стар."),)
    with pytest.raises(CopiaError, match="choose a base that writes Russian"):
        taught(lesson(tiny("marian").checkpoint, train=pairs, target_language="ru"), tmp_path)


def test_a_base_with_search_settings_in_its_config_as_opus_mt_has_them_is_saved(tiny, tmp_path):
    base = shutil.copytree(tiny("marian").checkpoint, tmp_path / "base")
    (base / "generation_config.json").unlink()
    config = json.loads((base / "config.json").read_bytes())
    config |= {"max_length": 512, "early_stopping": True, "bad_words_ids": [[config["pad_token_id"]]]}
    (base / "config.json").write_text(json.dumps(config))
    taught(lesson(base, max_updates=1), tmp_path / "model")
    assert (tmp_path / "model" / "model.safetensors").is_file()


def test_work_saved_for_other_data_is_not_carried_on(tiny, tmp_path):
    base = tiny("marian").checkpoint
    taught(lesson(base, max_updates=3), tmp_path)
    assert taught(lesson(base, train=PAIRS[:2], max_updates=2), tmp_path)[0].updates == 2


@pytest.mark.slow
def test_a_killed_training_carries_on_to_the_same_weights(tiny, tmp_path):
    asked = lesson(tiny("marian").checkpoint, max_updates=50)
    whole = finish(fine_tune(asked, tmp_path / "whole"))
    before = set(psutil.Process().children())
    job = fine_tune(asked, tmp_path / "cut")
    next(progress for progress in job if progress.done == 30)
    [child] = set(psutil.Process().children()) - before
    child.kill()
    with pytest.raises(CopiaError, match="try again to carry on"):
        finish(job)
    job = fine_tune(asked, tmp_path / "cut")
    assert next(progress for progress in job if progress.unit == "updates").done == 25
    assert finish(job) == whole
    weights = [(tmp_path / name / "model.safetensors").read_bytes() for name in ("whole", "cut")]
    assert weights[0] == weights[1]


@pytest.mark.slow
def test_a_model_that_ends_worse_than_its_base_is_not_handed_over(tiny, tmp_path):
    base, spoilt = tmp_path / "base", tmp_path / "spoilt"
    taught(lesson(tiny("marian").checkpoint, max_updates=100), base)
    misaligned = tuple(Pair(pair.source, "Nein, nein.") for pair in PAIRS)
    with pytest.raises(CopiaError, match="worse than its base"):
        finish(fine_tune(lesson(base, train=misaligned), spoilt))
    assert not (spoilt / "config.json").exists()
    told = [step.notice for step in fine_tune(lesson(base, train=misaligned, max_updates=25), spoilt)]
    assert any("worse than its base" in notice for notice in told)
