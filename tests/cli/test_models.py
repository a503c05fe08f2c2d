import shutil

import pytest
from click.testing import CliRunner

from workbench.cli import main
from workbench.engines.models import obtain
from workbench.progress import finish


@pytest.fixture(scope="module")
def t5_folder():
    return finish(obtain("google-t5/t5-small", "en", "de")).folder


@pytest.fixture
def copia(t5_folder, tmp_path, monkeypatch):
    """`copia models`, with a cache that holds t5-small alone."""
    shutil.copytree(t5_folder, tmp_path / "models" / t5_folder.name)
    monkeypatch.setenv("COPIA_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    return lambda *arguments: CliRunner().invoke(main, ["models", *arguments])


def test_the_bare_command_lists_the_catalogue(copia):
    assert copia().stdout == copia("list").stdout
    assert "Helsinki-NLP/opus-mt-nl-en" in copia().stdout


def test_a_pairs_list_gives_licence_size_and_what_is_cached(copia):
    rows = [
        " ".join(row.split()) for row in copia("list", "--from", "EN", "--to", "German").stdout.splitlines()
    ]
    assert rows[1:3] == [
        "Helsinki-NLP/opus-mt-en-de en de CC-BY-4.0 300 MB to download",
        "facebook/m2m100_418M any of 100 any of 100 MIT 1,940 MB to download",
    ]
    assert rows[3].startswith("google-t5/t5-small") and rows[3].endswith("MB cached")


@pytest.mark.parametrize("arguments", [["t5-small"], ["--from", "en", "--to", "fr"]])
def test_fetching_a_cached_model_says_where_it_is(copia, tmp_path, arguments):
    assert copia("fetch", *arguments).stdout.startswith(f"google-t5/t5-small is ready in {tmp_path}")


def test_removing_a_model_frees_its_space(copia, tmp_path):
    assert copia("remove", "t5-small").exit_code == 0
    assert not list(tmp_path.rglob("model.bin"))
    assert "cached" not in copia().stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fetch"], "Give a model's name, or both languages"),
        (["fetch", "--to", "de"], "Give a model's name, or both languages"),
        (["fetch", "t5-small", "--from", "en", "--to", "nl"], "does not translate English into Dutch"),
        (["list", "--from", "Elvish"], "no language 'Elvish'"),
        (["remove", "opus-mt-en-nl"], "not in the cache"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(copia, arguments, cause):
    result = copia(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
