import pytest

from workbench.book.candidate import Flag
from workbench.engines.checks import Checker
from workbench.engines.lexicon import lexicon


def flags(pair, clause, *translations):
    source, target = map(lexicon, pair.split("-"))
    checker = Checker(clause, source, target, source.names([clause]))
    return [set(faults) for faults in checker.faults(translations)]


@pytest.mark.parametrize(
    ("pair", "clause", "translation", "flag"),
    [
        ("en-de", "He spoke very softly.", "Er sprach sehr softly.", Flag.COPIED),
        ("en-de", "Open the door.", "Öffne the Tür.", Flag.COPIED),
        ("en-de", "The dog was shivering.", "Der Hund war shiveringe.", Flag.COPIED),
        ("en-fr", "She thanked the Carpenter.", "Elle remercia le Carpenter.", Flag.COPIED),
        ("en-zu", "We walked down to the harbour.", "Sahamba down to the ethekwini.", Flag.COPIED),
        ("de-en", "Er öffnete das Fenster.", "He opened the Fenster.", Flag.COPIED),
        ("en-de", "They waited there for a long time.", "Sie warteten lange, lange, lange dort.", Flag.LOOP),
        ("en-de", "He was weary and dull.", "Er war schwach und schwach.", Flag.LOOP),
        (
            "en-de",
            "She shut the gate and walked up the lane to the farm.",
            "Sie schloss das Tor.",
            Flag.OMISSION,
        ),
        ("en-de", "Run, run, run, run!", "Lauf, lauf, lauf!", Flag.OMISSION),
        ("en-de", "Good night.", "Gute Nacht, sehr freundliche Mitarbeiter.", Flag.ADDITION),
        ("en-de", "Then Wetherby sat down.", "Dann setzte er sich hin.", Flag.LOST_NAME),
        ("en-de", "Then Tom sat down.", "Dann setzte er sich.", Flag.LOST_NAME),
        ("en-de", "I met Mr. Carpenter.", "Ich traf Herrn Zimmermann.", Flag.LOST_NAME),
        ("en-de", "She was 47 years old.", "Sie war 74 Jahre alt.", Flag.LOST_NUMBER),
        ("en-de", "Chapter XIV.", "Kapitel XV.", Flag.LOST_NUMBER),
    ],
)
def test_a_fault_is_found(pair, clause, translation, flag):
    assert flags(pair, clause, translation) == [{flag}]


@pytest.mark.parametrize(
    ("pair", "clause", "translation"),
    [
        ("en-de", "His hand was warm in winter.", "Seine Hand war im Winter warm."),
        ("en-de", "It was far, far, far away.", "Es war weit, weit, weit weg."),
        ("en-de", "Those who saw the ship wept.", "Die, die das Schiff sahen, weinten."),
        ("en-de", "She had 3 sons.", "Sie hatte drei Söhne."),
        ("en-de", "It cost 1,200 marks at 5 p.m.", "Es kostete um 17 Uhr 1.200 Mark."),
        ("en-de", "It was Wetherby's hat.", "Es war Wetherbys Hut."),
        ("en-de", "He bowed to the Queen.", "Er verneigte sich vor der Königin."),
        ("en-de", "I met Mr. Carpenter.", "Ich traf Herrn Carpenter."),
        ("en-fr", "We left London on Monday.", "Nous avons quitté Londres lundi."),
        ("en-fr", "She spoke French in Germany.", "Elle parlait français en Allemagne."),
        ("en-nl", "It was tea or water.", "Het was thee of water."),
        ("en-ru", "Then Wetherby sat down.", "Потом Уэзерби сел."),
        ("en-zh", "Then Wetherby sat down.", "然后韦瑟比坐下了。"),
        ("de-en", "Anna öffnete das Fährhausfenster.", "Anna opened the ferry house window."),
    ],
)
def test_a_good_translation_raises_no_alarm(pair, clause, translation):
    assert flags(pair, clause, translation) == [set()]


def test_a_noun_that_a_sibling_translates_is_copied_even_if_the_dictionary_lists_it():
    assert flags("en-de", "The King slept.", "Der King schlief.", "Der König schlief.") == [
        {Flag.COPIED},
        set(),
    ]


def test_a_beam_that_pads_out_a_better_one_is_an_addition():
    assert flags("en-de", "Certainly.", "Gewiss.", "Gewiss, ich hoffe.") == [set(), {Flag.ADDITION}]
