import json

import pytest
from click.testing import CliRunner
from lexicalrichness import LexicalRichness

from workbench.cli.measure import measure
from workbench.errors import CopiaError

STORY = "“The café’s _shut_,” said Ida—and the well-\nmeaning porter said so too, 2 times.\n"
PUBLISHED = (
    "The Project Gutenberg eBook of The Porter\n\n"
    f"*** START OF THE PROJECT GUTENBERG EBOOK THE PORTER ***\n\n{STORY}\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK THE PORTER ***\n\nA long licence follows here.\n"
)


@pytest.fixture
def run(tmp_path):
    def run(text, *options, encoding="utf-8"):
        path = tmp_path / "story.txt"
        path.write_bytes(text.encode(encoding))
        return CliRunner().invoke(measure, [str(path), "--lang", "en", *options], catch_exceptions=False)

    return run


def figures(result):
    (found,) = json.loads(result.stdout)
    return found


@pytest.mark.parametrize("text", [STORY, PUBLISHED])
def test_compatible_mode_agrees_with_lexicalrichness_on_the_whole_file(run, text):
    found, oracle = figures(run(text, "--tokens", "lexicalrichness", "--json")), LexicalRichness(text)
    assert [found[key] for key in ("tokens", "types", "ttr", "yule_i", "yule_k", "mtld")] == pytest.approx(
        [oracle.words, oracle.terms, oracle.ttr, oracle.yulei, oracle.yulek, oracle.mtld()], abs=1e-6
    )
    assert "tokens:lexicalrichness" in found["signature"]


def test_boilerplate_is_set_aside_by_default_and_the_user_is_told_either_way(run):
    result = run(PUBLISHED, "--json")
    assert figures(result) == figures(run(STORY, "--json"))
    assert "set aside Project Gutenberg" in result.stderr
    assert "counted Project Gutenberg" in run(PUBLISHED, "--tokens", "lexicalrichness").stderr
    assert not run(STORY).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_makes_no_difference(run, encoding):
    assert figures(run(STORY * 5, "--json", encoding=encoding)) == figures(run(STORY * 5, "--json"))


def test_a_text_with_no_repeat_has_an_mtld_only_where_lexicalrichness_gives_one(run):
    text = "Nothing recurs here."
    assert figures(run(text, "--json"))["mtld"] is None
    assert "undefined" in run(text).stdout
    assert figures(run(text, "--tokens", "lexicalrichness", "--json"))["mtld"] == LexicalRichness(text).mtld()


@pytest.mark.parametrize("tokeniser", ["words", "lexicalrichness"])
@pytest.mark.parametrize("text", ["", " \n", "1 2 3"])
def test_a_file_with_no_words_has_missing_measures(run, text, tokeniser):
    found = figures(run(text, "--tokens", tokeniser, "--json"))
    assert (found["tokens"], found["ttr"], found["mtld"]) == (0, None, None)


def test_a_binary_file_is_refused_by_name(run):
    with pytest.raises(CopiaError, match=r"story\.txt"):
        run("".join(map(chr, range(256))) * 20, encoding="latin-1")


def test_chosen_measures_come_with_signatures_and_what_is_missing(run, tmp_path):
    (reference := tmp_path / "human.txt").write_text(STORY, encoding="utf-8")
    result = run(STORY, "--reference", str(reference), "--measures", "chrF,ptf,frequency_bands", "--json")
    found = figures(result)
    assert (found["chrf"], found["ptf"], found["frequency_bands_ratio"]["1–9"]) == (100, None, 1)
    assert "nc:6" in found["signatures"]["chrf"]
    assert found["missing"]["ptf"] in result.stderr


@pytest.mark.parametrize("how", [[], ["--lines"]])
def test_the_sources_language_is_kept_without_a_source(run, tmp_path, how):
    options = [
        "--from",
        "French",
        "-m",
        "source_tag_perplexity",
        "--language-models",
        str(tmp_path),
        "--json",
    ]
    assert (
        "no language model of French tags"
        in figures(run(STORY, *options, *how))["missing"]["source_tag_perplexity"]
    )


@pytest.mark.parametrize("key", ["lexical_density", "pos_types", "misspelt"])
def test_no_language_is_assumed_for_a_measure_that_depends_on_it(tmp_path, key):
    (path := tmp_path / "roman.txt").write_text("Der Kahn trieb ab.")
    with pytest.raises(CopiaError, match="--lang"):
        CliRunner().invoke(measure, [str(path), "-m", key], catch_exceptions=False)
    assert figures(CliRunner().invoke(measure, [str(path), "--json"]))["tokens"] == 4
