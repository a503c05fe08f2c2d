import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import psutil
import pytest
from click.testing import CliRunner

from tests.jobs.training import toy
from workbench.cli import main
from workbench.engines import cache
from workbench.errors import CopiaError
from workbench.jobs.training.generations import Chain, generations
from workbench.jobs.training.recipes import Order, Originals, ape, tagging, vanilla
from workbench.progress import finish
from workbench.project.store import open_project
from workbench.training.card import read_card
from workbench.training.lesson import Pair, Settings
from workbench.training.preparing import split

TINY = "--encoder-layers 1 --decoder-layers 1 --encoder-embed-dim 32 --decoder-embed-dim 32 --dropout 0"
TINY += " --encoder-ffn-embed-dim 64 --decoder-ffn-embed-dim 64 --validate-interval 1000 --save-interval 20"


def copia(*arguments, fails=False):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


@pytest.fixture
def base(tiny):
    return str(tiny("marian").checkpoint)


@pytest.fixture
def data(tmp_path):
    return toy.table(tmp_path / "data.tsv", toy.pairs(160))


@pytest.fixture
def originals(tmp_path):
    path = tmp_path / "originals.txt"
    path.write_text("\n\n".join(target for _, target in toy.pairs()[160:]), encoding="utf-8")
    return path


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("The dog went soon home.\n\nThe dog came soon to the market.", encoding="utf-8")
    return path


@pytest.fixture(autouse=True)
def _no_toys_left_in_the_cache(tmp_path):
    yield
    for model in cache.cached_models():
        if model.name.startswith(str(tmp_path)):
            cache.discard(model.folder)


@pytest.fixture(params=["fine_tuning", "fairseq"])
def options(request, data, tmp_path):
    """A command's options, but for its recipe's own."""
    if request.param == "fairseq":
        own = ["--fairseq-args", TINY, "--vocabulary-size", 80, "--max-updates", 300]
    else:
        # After 300 updates, rounding still decides whether it tells the dog from the child.
        own = ["--base", request.getfixturevalue("base"), "--max-updates", 600]
    rest = ["--learning-rate", 0.01, "--batch-size", 16, "--patience", 50]
    return ["--data", data, "--from", "en", "--to", "de", "-o", tmp_path / "model", *own, *rest]


def translated(book, model):
    project = book.with_suffix(".copia")
    copia(
        "translate", book, "--from", "en", "--to", "de", "--model", model, "--effort", "quick", "-o", project
    )
    return project


def killed(arguments, due):
    """Run the command, and kill it and its children once `due()`."""
    start = "from workbench.cli import main; main()"
    with subprocess.Popen([sys.executable, "-c", start, *map(str, arguments)]) as child:
        while not due():
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.02)
        family = psutil.Process(child.pid).children(recursive=True)
        child.kill()
    assert not [p for p in psutil.wait_procs(family, timeout=20)[1] if p.status() != psutil.STATUS_ZOMBIE]


def test_vanilla_leaves_a_model_with_its_data_and_seed_on_its_card(base, data, tmp_path):
    order = Order([data], "English", "de", tmp_path / "model", base, 7, 2)
    card = finish(vanilla(order))
    assert card == read_card(order.folder) == finish(vanilla(order))
    assert (card.updates, card.seed, card.counts) == (2, 7, {"train": 152, "valid": 8})
    assert [(each.name, each.sentences) for each in card.data] == [("data.tsv", 160)]
    assert "Mann" not in "".join(path.read_text("utf-8") for path in order.folder.glob("copia-*"))
    toy.table(data, toy.pairs(159))
    with pytest.raises(CopiaError, match="differs in its data"):
        finish(vanilla(order))


@pytest.mark.slow
def test_a_post_editor_mends_the_vanilla_model_s_habit(options, data, book, tmp_path):
    system, editor = tmp_path / "system", tmp_path / "model"
    copia("train", "vanilla", *options, "-o", system)
    toy.table(data, [(own, other.replace("bald", "gleich")) for own, other in toy.pairs(160)])
    copia("train", "ape", *options, "--model", system)
    project = translated(book, system)
    assert "2 of 2 segments changed" in copia("post-edit", project, "--model", editor)
    with open_project(project) as opened:
        for name, word in ("plain", " bald "), ("ape", " gleich "):
            assert [word in text.plain for text in opened.renderings.get(name).values()] == [True, True]
    assert "ape" in copia("compare", project, "--resamples", 0)

    copia("export", project, "--rendering", "ape", "-o", tmp_path / "ape.lines")
    copia("export", project, "--rendering", "plain", "-o", tmp_path / "plain.lines")
    copia("post-edit", tmp_path / "plain.lines", "--model", editor, "-o", tmp_path / "edited.lines")
    assert (tmp_path / "edited.lines").read_bytes() == (tmp_path / "ape.lines").read_bytes()
    assert "does not replace" in copia("post-edit", project, "--model", editor, "--as", "draft", fails=True)
    assert "copia post-edit" in copia("translate", project, "--model", editor, fails=True)


@pytest.mark.slow
def test_originals_go_through_a_reverse_model_that_the_recipe_trains(base, data, originals, tmp_path):
    settings = Settings(0.01, 16)
    order = Order([data], "en", "de", tmp_path / "tagged", base, max_updates=60, settings=settings)
    card = finish(tagging(order, Originals([originals], reverse_model="trained")))
    assert card.tag == "<orig>" and 0 < card.counts["<orig>"] <= 32 < card.counts["<trans>"]

    models = {"reverse": str(order.folder / "reverse"), "forward": "google-t5/t5-small"}
    order = replace(order, data=[], folder=tmp_path / "editor", max_updates=2)
    card = finish(ape(order, Originals([originals], 1000, *models.values())))
    assert (card.post_edits, card.helped_by, card.counts["valid"]) == (True, models, 2)


@pytest.mark.slow
def test_a_tagging_model_writes_as_the_originals_do(options, data, book, tmp_path):
    rows = toy.pairs(186)
    toy.table(data, [(own, other.replace("Der Hund", "Das Tier")) for own, other in rows[:93]])
    turned = tmp_path / "turned.copia"
    (tmp_path / "de.txt").write_text("\n\n".join(other for _, other in rows[93:]), encoding="utf-8")
    (tmp_path / "en.lines").write_text("\n".join(own for own, _ in rows[93:]), encoding="utf-8")
    copia(
        "new",
        tmp_path / "de.txt",
        "--from",
        "de",
        "--to",
        "en",
        "--reference",
        tmp_path / "en.lines",
        "-o",
        turned,
    )
    assert "translated from German are the originals" in copia("train", "tagging", *options, "--data", turned)
    with open_project(translated(book, tmp_path / "model")) as project:
        assert [text.plain[:8] for text in project.renderings.get("plain").values()] == ["Der Hund"] * 2


@pytest.mark.slow
def test_a_killed_chain_carries_on_and_leaves_what_compare_takes(options, tmp_path):
    arguments, folder = (
        ["train", "generations", *options, "--generations", 1, "--max-updates", 60],
        tmp_path / "model",
    )
    killed(arguments, (folder / "test-set" / "MT0.lines").exists)
    made = (folder / "MT0" / "copia-training.json").stat().st_mtime_ns
    assert "differs in its seed" in copia(*arguments, "--seed", 1, fails=True)
    told = copia(*arguments)
    assert (folder / "MT0" / "copia-training.json").stat().st_mtime_ns == made
    assert read_card(folder).helped_by == {"forward": "MT0"}
    assert not (folder / "synthetic").exists()
    command = next(shlex.split(line) for line in told.splitlines() if "copia compare" in line)
    tables = copia(*command[1 : command.index("--measures")], "--resamples", 0, "--json")
    assert "MT1" in json.dumps(json.loads(tables[tables.index("[") :]))


def notices(job, last):
    """What a job says until it has said `last`."""
    told = ""
    with closing(job):
        for progress in job:
            if last in (told := told + progress.notice):
                return told
    raise AssertionError(told)


def test_with_only_data_each_recipe_says_what_it_does(base, data, tmp_path):
    order = Order([data], "en", "de", tmp_path / "model", base)
    assert "160 sentence pairs" in notices(tagging(order), "most like original German")
    assert "160 sentence pairs" in notices(ape(order), "needs no round trip")
    assert "36 fresh sentences" in notices(generations(order), "all translate 16")


def test_tagging_asks_for_originals_where_there_is_no_classifier(base, tmp_path):
    rows = [(own, f"Zdanie {'numer ' * (n % 3)}{n}.") for n, (own, _) in enumerate(toy.pairs(9))]
    with pytest.raises(CopiaError, match="Polish books with --originals"):
        finish(tagging(Order([toy.table(tmp_path / "a.tsv", rows)], "en", "pl", tmp_path / "model", base)))


def test_round_trips_with_no_model_and_no_data_name_both_ways_out(base, originals, tmp_path):
    order = Order([], "en", "de", tmp_path / "model", base)
    with pytest.raises(CopiaError, match=r"German into English.*--reverse-model, or give --data"):
        finish(ape(order, Originals([originals], reverse_model="trained")))


def test_a_chain_longer_than_its_data_is_refused_before_anything_is_made(base, data, tmp_path):
    with pytest.raises(CopiaError, match="fewer --generations"):
        finish(generations(Order([data], "en", "de", tmp_path / "model", base), Chain(50)))
    assert not (tmp_path / "model").exists()


def test_data_takes_several_paths_and_a_folder_of_other_files_is_left_alone(data, originals, tmp_path):
    rest = "--from", "en", "--to", "de", "--base", "unread", "-o"
    assert "no file" in copia(
        "train", "vanilla", "--data", data, tmp_path / "gone", *rest, tmp_path / "m", fails=True
    )
    assert "holds other files" in copia("train", "vanilla", "--data", data, *rest, tmp_path, fails=True)
    assert sorted(tmp_path.iterdir()) == [data, originals]


def test_a_mistyped_model_is_refused_before_anything_is_made(base, data, originals, tmp_path):
    order = Order([data], "en", "de", tmp_path / "model", base)
    with pytest.raises(CopiaError, match="There is no folder"):
        finish(ape(order, Originals([originals], reverse_model="trained", model=str(tmp_path / "gone"))))
    assert not order.folder.exists()


def test_a_character_that_the_base_lacks_in_the_one_validation_pair_stops_nothing(base, tmp_path):
    rows = toy.pairs(12)
    [held] = split([Pair(*row) for row in rows], 0)[1]
    rows = [(own, f"{other} \u0416" if own == held.source else other) for own, other in rows]
    order = Order([toy.table(tmp_path / "a.tsv", rows)], "en", "de", tmp_path / "model", base, 0, 1)
    assert finish(vanilla(order)).updates == 1


@pytest.mark.slow
def test_a_barely_trained_chain_takes_its_own_test_set_and_sources(base, tmp_path):
    rows, books = toy.pairs(60), tmp_path / "sources.txt"
    data, test = toy.table(tmp_path / "a.tsv", rows[:24]), toy.table(tmp_path / "b.tsv", rows[20:30])
    books.write_text("\n\n".join(own for own, _ in rows[10:45]), encoding="utf-8")
    order = Order([data], "en", "de", tmp_path / "model", base, max_updates=2)
    lineage = finish(generations(order, Chain(1, [test], [books])))
    assert [card.counts["train"] + card.counts["valid"] for card in lineage.cards] == [20, 15]
    lines = {path.stem: path.read_text("utf-8").splitlines() for path in lineage.test_set.iterdir()}
    assert lines["en"] == [own for own, _ in rows[20:30]] and len(lines["MT1"]) == 10


@pytest.mark.slow
def test_with_no_model_to_be_had_the_recipe_trains_its_own(base, tmp_path):
    rows, books = toy.pairs(40), tmp_path / "originals.txt"
    books.write_text("\n\n".join(other for _, other in rows[20:]), encoding="utf-8")
    folder, data = tmp_path / "model", toy.table(tmp_path / "a.tsv", rows[:20])
    arguments = "--data", data, "--originals", books, "--from", "en", "--to", "de", "--max-updates", 2
    start = sys.executable, "-c", "from workbench.cli import main; main()", "train", "ape"
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "COPIA_CACHE": str(tmp_path / "cache")}
    subprocess.run([*start, *map(str, arguments), "--base", base, "-o", folder], env=offline, check=True)
    assert read_card(folder).helped_by == {"reverse": "the reverse model", "forward": "the forward model"}
