import random
from dataclasses import replace

import pytest

from workbench.book.text import Mark, MarkKind, Text
from workbench.jobs.desk.makeup import makeup
from workbench.metrics.lexical import diversity
from workbench.metrics.tokens import words
from workbench.tailoring.narration import Narration, teller
from workbench.tailoring.steered import Helm
from workbench.tailoring.target import from_mtld

RETOLD = {
    "fr": [
        ("Elle a fermé le volet.", "Elle ferma le volet."),
        ("J’ai mangé, puis j’ai avancé.", "Je mangeai, puis j’avançai."),
        ("Ils ont commencé et nous avons fini.", "Ils commencèrent et nous finîmes."),
        ("Il n’a pas voulu boire.", "Il ne voulut pas boire."),
        ("Elles se sont assises.", "Elles s’assirent."),
        ("Elle s’est lentement levée.", "Elle se leva lentement."),
        ("Je suis allée au moulin et je suis revenue.", "J’allai au moulin et je revins."),
        ("La barque a été vendue.", "La barque fut vendue."),
        ("Il a ri et chanté.", "Il rit et chanta."),
        ("Il l’a prise et l’a ouverte.", "Il la prit et l’ouvrit."),
        ("J’ai hésité et j’ai hurlé.", "J’hésitai et je hurlai."),
        ("Il a écrit, il a vu, il a rendu, il a éteint.", "Il écrivit, il vit, il rendit, il éteignit."),
        ("« J’ai perdu », a-t-elle murmuré.", "« J’ai perdu », murmura-t-elle."),
        ("« Où ? » j’ai demandé.", "« Où ? » demandai-je."),
        ("« Non », il a fermé la porte.", "« Non », il ferma la porte."),
        (
            "Il a pris son sac, salué la dame et fait un signe.",
            "Il prit son sac, salua la dame et fit un signe.",
        ),
        ("Il a bu et puis dormi.", "Il but et puis dormit."),
        ("Il a su qu’elle avait ri et fermé la porte.", "Il sut qu’elle avait ri et fermé la porte."),
        ("Il s’est levé et lui a parlé.", "Il se leva et lui parla."),
        ("Elle a tout de suite compris, et il s’est tu.", "Elle comprit tout de suite, et il se tut."),
        ("Lorsqu’a sonné minuit, il a fallu partir.", "Lorsque sonna minuit, il fallut partir."),
        ("J’ai hélé le cocher.", "Je hélai le cocher."),
    ],
    "de": [
        ("Sie hat den Laden geschlossen.", "Sie schloss den Laden."),
        ("Er hat sie lange angesehen.", "Er sah sie lange an."),
        ("Wir sind nach Hause gegangen.", "Wir gingen nach Hause."),
        ("Ich habe gewartet, bis er es verstanden hat.", "Ich wartete, bis er es verstand."),
        ("Es war Nacht, als sie aufgewacht ist.", "Es war Nacht, als sie aufwachte."),
        ("Er hat den Brief genommen und ihn zerrissen.", "Er nahm den Brief und zerriss ihn."),
        ("Sie haben Dr. Lang informiert.", "Sie informierten Dr. Lang."),
        ("„Ich habe gewonnen“, hat sie geflüstert.", "„Ich habe gewonnen“, flüsterte sie."),
        ("Er ist aufgestanden und hat gelacht.", "Er stand auf und lachte."),
    ],
}
KEPT = {
    "fr": [
        "La porte est fermée.",
        "Il a pitié d’elle, et il a du mal.",
        "Il a trouvé la porte ouverte et cassée.",
        "Il a lui aussi regardé.",
        "La chambre a vue sur la mer.",
        "A perte de vue.",
        "C’est arrivé un soir.",
        "Après qu’il a mangé.",
        "Il l’a vu.",
        "Elle avait chanté.",
        "Je l’ai déjà dit », cria-t-il.",
    ],
    "de": [
        "Die Tür ist geschlossen.",
        "Er sagte, er habe nichts gesehen.",
        "Das Boot ist verkauft worden.",
        "Er hat den Hut genommen, die Tür geöffnet und gelacht.",
        "Sie hat Angst, es zu vergessen.",
        "Was er gesehen und gehört hat.",
        "Er hat ihn kommen lassen.",
        "Sie konnten es nicht gesehen haben.",
        "Er muss den Hut und den Stock genommen haben.",
        "Der Mann, den er geliebt, gehasst hat.",
        "Nachdem sie gegessen haben.",
        "Das Haus hat ihm gehört.",
    ],
}


@pytest.mark.parametrize(("language", "old", "new"), [(k, *pair) for k, v in RETOLD.items() for pair in v])
def test_a_compound_past_becomes_the_simple_past(language, old, new):
    assert teller(language).retold(Text(old)).plain == new


@pytest.mark.parametrize(("language", "text"), [(k, text) for k, v in KEPT.items() for text in v])
def test_states_speech_and_what_cannot_be_known_are_kept(language, text):
    assert teller(language).retold(Text(text)).plain == text


def test_emphasis_stays_on_its_word():
    told = teller("fr").retold(Text("Elle a fermé le volet.", (Mark(MarkKind.EMPHASIS, 16, 21),)))
    assert [told.plain[mark.start : mark.end] for mark in told.marks] == ["volet"]


@pytest.mark.parametrize("language", RETOLD)
def test_any_jumble_of_words_keeps_its_punctuation(language):
    chance, stock = random.Random(5), " ".join(old for old, _ in RETOLD[language]).split()
    for _ in range(1500):
        text = " ".join(chance.choices(stock, k=chance.randint(1, 12)))
        told = teller(language).retold(Text(text)).plain
        assert [c for c in told if c in ".,?«»„“"] == [c for c in text if c in ".,?«»„“"]
        assert "  " not in told


@pytest.fixture
def story(choice):
    def build(*paragraphs):
        return [replace(choice(*each), paragraph=k) for k, one in enumerate(paragraphs) for each in one]

    return build


SPEECH = [
    ("“I was cold.", "« J’ai eu froid."),
    ("I lit a fire.", "J’ai allumé un feu."),
    ("I slept,” she said.", "J’ai dormi », a-t-elle dit."),
]
VERBS = ["march", "parl", "saut", "chant", "pleur", "tourn"]
TOLD = [("He did not answer.", "Il n’a pas répondu.")]


def retold(choices):
    narration = Narration(choices, "en", "fr")
    return [narration.retold(k, each.candidates[0].text).plain for k, each in enumerate(choices)]


def test_a_speech_over_several_sentences_keeps_its_tense(story):
    assert retold(story(SPEECH, TOLD))[1:] == [
        "J’ai allumé un feu.",
        "J’ai dormi », dit-elle.",
        "Il ne répondit pas.",
    ]


def test_a_speech_whose_quotation_marks_the_model_dropped_keeps_its_tense(story):
    bare = [(source, text.replace("«", "").replace("»", "")) for source, text in SPEECH]
    assert retold(story(bare, TOLD)) == [*(text for _, text in bare), "Il ne répondit pas."]


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("She followed him.", "Elle le suivit."),
        ("She followed her.", "Elle la suivit."),
        ("She followed it.", "Elle l’a suivi."),
        ("Her dog followed him.", "Elle l’a suivi."),
    ],
)
def test_the_source_tells_the_gender_of_an_elided_pronoun(story, choice, source, told):
    assert retold(story(SPEECH, TOLD, [(source, "Elle l’a suivi.")]))[-1] == told
    assert makeup(choice(source, "Elle l’a suivi."), Text(told), "en", "fr").startswith("No. 1")


def test_a_speech_after_a_dash_and_a_present_perfect_are_kept(story):
    kept = [("—I was out.", "— Je suis sorti.")], [("The town has grown.", "La ville a grandi.")]
    assert retold(story(*kept, TOLD, TOLD, TOLD))[:3] == [
        "— Je suis sorti.",
        "La ville a grandi.",
        "Il ne répondit pas.",
    ]


def test_a_book_in_the_present_or_with_unmarked_speech_is_not_retold(story):
    assert not Narration(story(SPEECH, TOLD, [("It is late.", "Il est tard.")]), "en", "fr")
    assert not Narration(story(TOLD, TOLD), "en", "fr")


def test_only_steering_up_retells_and_never_a_pick(story):
    choices = story(
        SPEECH, TOLD, [("He had a look.", "Il a regardé.")], [(f"A {k} did.", f"{k} a {k}é.") for k in VERBS]
    )
    choices[4] = replace(choices[4], pinned=0)
    helm = Helm(choices, "en", "fr")
    plain = diversity(words(" ".join(each.candidates[0].text.plain for each in choices))).mtld

    def steered(factor, **settings):
        return [text.plain for text in helm.steer(from_mtld(plain * factor), **settings).texts[3:5]]

    assert (
        steered(1) == steered(0.5) == steered(3, keep_tenses=True) == ["Il n’a pas répondu.", "Il a regardé."]
    )
    assert steered(3) == ["Il ne répondit pas.", "Il a regardé."]


def test_the_window_can_say_what_a_retold_sentence_is_made_of(choice):
    offered = choice("He shut the boat.", "Il a fermé le bateau.", "Il a fermé le canot.")
    assert makeup(offered, Text("Il ferma le bateau."), "en", "fr") == "No. 1, in the simple past"
    assert (
        makeup(offered, Text("Il ferma le canot."), "en", "fr")
        == "No. 1 with words from 2, in the simple past"
    )
