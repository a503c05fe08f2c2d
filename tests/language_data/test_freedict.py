import gzip
import shutil

import pytest

from workbench.errors import CopiaError
from workbench.language_data.finding import Missing, dictionary_for, own_dictionaries
from workbench.language_data.freedict import one_word_options, read_freedict


def options(lemma, target):
    return set(read_freedict(dictionary_for("en", target), {lemma}, "en", target).options[lemma])


@pytest.fixture
def dutch(tmp_path):
    """A copy in the layout of FreeDict's own archive."""
    index, folder = dictionary_for("en", "nl"), tmp_path / "download" / "eng-nld"
    folder.mkdir(parents=True)
    for suffix in (".index", ".dict.dz"):
        shutil.copy(index.with_suffix(suffix), folder / f"eng-nld{suffix}")
    return folder / "eng-nld.index"


def test_touching_has_the_six_dutch_options_that_ploeger_et_al_list():
    listed = {"ontroerend", "aangrijpend", "emotioneel", "treffend", "roerend", "aandoenlijk"}
    assert options("touching", "nl") == listed


def test_objects_and_reflexive_pronouns_are_no_part_of_a_verb():
    assert "fragen" in options("ask", "de")  # under "ask sb.", as "jdn. fragen"
    assert options("remember", "fr") == {"retenir", "rappeler", "souvenir"}


def test_examples_and_cross_references_are_no_options():
    found = options("house", "de")
    assert {"haus", "geschlecht", "familie"} <= found
    assert not found & {"bauen", "houses", "neut", "mus"}


def test_an_option_is_parted_from_its_abbreviation():
    assert "strasse" in options("street", "de")
    assert "zahl" in options("number", "de")


def test_a_hyphenated_headword_is_found():
    assert "wohlbekannt" in options("well-known", "de")


def test_phrases_and_remarks_are_left_out():
    pairs = [("Row", "rudern <v, intr>; in See stechen, (lauter) Streit [ugs.]"), ("row away", "wegrudern")]
    assert one_word_options(pairs, {"row"}, "en", "de") == {"row": ("rudern", "streit")}


def test_a_given_folder_is_searched_and_may_hold_the_entries_unpacked(dutch):
    packed = dutch.with_suffix(".dict.dz")
    dutch.with_suffix(".dict").write_bytes(gzip.decompress(packed.read_bytes()))
    packed.unlink()
    read = read_freedict(dictionary_for("en", "nl", dutch.parents[1]), {"house"}, "en", "nl")
    assert (read.edition[-8:], read.options) == ("ver. 0.2", {"house": ("huis", "pand")})


def test_the_users_own_copy_comes_before_the_systems(dutch):
    shutil.copytree(dutch.parent, own_dictionaries() / "eng-nld")
    assert dictionary_for("en", "nl").is_relative_to(own_dictionaries())


@pytest.mark.parametrize("suffix", [".index", ".dict.dz"])
def test_a_damaged_dictionary_is_named(dutch, suffix):
    dutch.with_suffix(suffix).write_bytes(b"\x1f\x8b\xff not a dictionary")
    with pytest.raises(CopiaError, match=r"eng-nld\.index .* damaged"):
        read_freedict(dutch, {"house"}, "en", "nl")


def test_a_missing_dictionary_says_how_to_get_one(tmp_path):
    with pytest.raises(Missing, match="Welsh to Finnish; unpack FreeDict's cym-fin"):
        dictionary_for("cy", "fi")
    with pytest.raises(Missing, match=r"holds no eng-deu\.index"):
        dictionary_for("en", "de", tmp_path)
