from workbench.book.address import Address, pronouns
from workbench.book.text import Mark, MarkKind, Text
from workbench.engines.addressing import AddressingDecoder, addressing_translator
from workbench.engines.decoders import Decoders
from workbench.engines.search import BEAM, Search
from workbench.engines.translator import Translator
from workbench.engines.vocabulary import Vocabulary


def firsts(translator, *texts):
    [found] = translator.translate([texts], Search(BEAM, 5))
    return [candidates[0].text for candidates in found]


def test_the_verb_agrees_and_the_emphasis_stays(t5):
    translator = addressing_translator(t5, "en", "de", Address.FAMILIAR)
    bells, they = firsts(
        translator,
        Text("Can you hear the bells?", (Mark(MarkKind.EMPHASIS, 17, 22),)),
        Text("They have a house."),
    )
    assert bells.plain == "Kannst du die Glocken hören?"
    assert [bells.plain[mark.start : mark.end] for mark in bells.marks] == ["Glocken"]
    assert they.plain == "Sie haben ein Haus."


def test_a_recast_sentence_loses_its_forks_and_the_others_keep_theirs(t5):
    vocabulary = Vocabulary(t5, "en", "de")
    decoder = Decoders(t5, vocabulary)
    sentences = list(
        map(vocabulary.encode, ["Can you hear the strange bells?", "It was a very odd evening."])
    )
    assert all(decoder.explore(sentences).forks(lambda *_: True))
    exploration = AddressingDecoder(decoder, vocabulary, Address.FAMILIAR).explore(sentences)
    assert vocabulary.decode(exploration.hypotheses[0][0].pieces).startswith("Kannst du")
    assert list(map(bool, exploration.forks(lambda *_: True))) == [False, True]


def test_several_people_are_not_made_one(t5):
    [text] = firsts(addressing_translator(t5, "en", "fr", Address.FAMILIAR), Text("I see both of you."))
    assert "vous" in text.plain


def test_a_form_without_rules_comes_of_priming_and_the_lead_is_cut_off(t5):
    source = Text("You never listen to your father.")
    [own] = firsts(Translator(t5, "en", "de"), source)
    [primed] = firsts(addressing_translator(t5, "en", "de", Address.FORMAL), source)
    forms = [pronouns("en", "de").forms(source.plain, text.plain) for text in (own, primed)]
    assert forms == [{Address.FAMILIAR}, {Address.FORMAL}]
    assert primed.plain.startswith("Sie hören")
