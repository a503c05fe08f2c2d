import pytest

from workbench.book.candidate import Candidate
from workbench.book.languages import rules
from workbench.book.synonyms import Synonyms, senses_of, synonyms
from workbench.book.text import Text
from workbench.metrics.tokens import words
from workbench.paths import RESOURCES
from workbench.tailoring.changes import Change
from workbench.tailoring.choice import Choice
from workbench.tailoring.guards import Guards

SHIPPED = sorted(path.stem for path in (RESOURCES / "synonyms").glob("*.txt"))


def swapped(listing, text, senses=""):
    swaps = Synonyms(listing).swaps(text, frozenset(senses.split()))
    return [text[: swap.start] + swap.text + text[swap.end :] for swap in swaps]


def test_a_word_is_swapped_only_where_the_source_has_its_sense():
    assert swapped("already: schon = bereits", "Er ist schon da.", "already") == ["Er ist bereits da."]
    assert swapped("already: schon = bereits", "Komm schon.", "come") == []


def test_a_swap_keeps_the_ending_and_a_dash_is_the_empty_one():
    listing = "@adj = - e en\n*: seltsam@adj = sonderbar@adj"
    assert swapped(listing, "so seltsam") == ["so sonderbar"]
    assert swapped(listing, "die seltsamen Leute") == ["die sonderbaren Leute"]


def test_a_swap_that_opens_a_sentence_takes_a_capital():
    assert swapped("*: schon = bereits", "„Schon heute?“") == ["„Bereits heute?“"]


def test_arrows_make_a_swap_go_one_way_and_the_other_words_still_replace_each_other():
    listing = "*: <aa = bb = cc = >dd"
    found = {word: swapped(listing, word) for word in ("aa", "bb", "dd")}
    assert found == {"aa": ["bb", "cc", "dd"], "bb": ["cc", "dd"], "dd": []}


def test_a_condition_reads_the_neighbouring_word():
    listing = "*: rief = schrie | not before an ."
    assert swapped(listing, "Er rief laut") == ["Er schrie laut"]
    assert swapped(listing, "Er rief an") == swapped(listing, "Er rief.") == []


def test_an_ambiguous_form_is_swapped_only_for_one_that_fits_both_ways():
    assert swapped("*: Wagen/Wagen = Karren/Karren = Auto/Autos", "die Wagen") == ["die Karren"]


def test_after_a_word_that_elides_the_first_sound_stays():
    listing = "@joined = l' le\n*: endroit = lieu = emplacement"
    assert swapped(listing, "à l’endroit") == ["à l’emplacement"]


@pytest.mark.parametrize("line", ["*: a/b = c", "*: a = b | near c"])
def test_a_malformed_line_is_refused(line):
    with pytest.raises(ValueError, match=r"unequal|No condition"):
        Synonyms(line)


def test_a_source_word_stands_for_its_english_lemma_in_any_language():
    assert "shout" in senses_of("They shouted.", "en")
    assert "already" in senses_of("Er ist bereits da.", "de")


@pytest.mark.parametrize("language", SHIPPED)
def test_every_shipped_list_parses_and_no_swap_that_is_allowed_changes_a_negation_or_a_number(language):
    table, listed = rules("meaning", language), synonyms(language)
    negations, numbers = (set(table[name].split()) for name in ("negation", "numbers"))

    def weighty(text):
        found = words(text)
        return not negations.isdisjoint(found), numbers.intersection(found)

    # Every entry, as a sentence that met each one's conditions would be needed to reach them by `swaps`.
    pairs = [(form, other) for form, own in listed._entries.items() for e in own for other in e.others]
    assert len(pairs) > 100
    # The lists hold idioms such as "sans cesse = constamment", which the guards must refuse.
    risky = sorted({pair for pair in pairs if weighty(pair[0]) != weighty(pair[1])})
    guards = Guards([Choice(Text("So."), [Candidate(Text(old))]) for old, _ in risky], "en", language)
    changes = (Change(k, None, 0, len(old), old, new, (), ()) for k, (old, new) in enumerate(risky))
    assert [(each.old, each.new) for each in changes if guards.allows(each)] == []
