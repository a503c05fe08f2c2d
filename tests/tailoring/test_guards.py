from dataclasses import replace

import pytest

from workbench.book.candidate import Flag
from workbench.book.text import Mark, MarkKind, Text
from workbench.tailoring.guards import Guards

BAKER = "The baker began her work quickly.", "Die Bäckerin begann schnell ihre Arbeit."
SYNONYM = "Die Bäckerin begann rasch ihre Arbeit."


def reason(choices, language="de", segment=0):
    return Guards(choices, "en", language).barred(segment, 1)


@pytest.mark.parametrize(
    ("language", "source", "plain", "other"),
    [
        ("de", *BAKER, SYNONYM),
        ("de", "She saw a pretty garden.", "Sie sah einen schönen Garten.", "Sie sah einen hübschen Garten."),
        ("de", "He entered the old shop.", "Er betrat den alten Laden.", "Er betrat das alte Geschäft."),
        ("fr", "He does not see the shop.", "Il ne voit pas le magasin.", "Il ne voit pas la boutique."),
        ("nl", "The child ran quickly.", "Het kind liep snel weg.", "Het kind liep vlug weg."),
        ("es", "The house was pretty.", "La casa era bonita.", "La casa era hermosa."),
        ("af", "The child ran quickly.", "Die kind hardloop vinnig.", "Die kind hardloop haastig."),
    ],
)
def test_another_word_for_the_same_thing_is_allowed(choice, language, source, plain, other):
    assert reason([choice(source, plain, other)], language) is None


@pytest.mark.parametrize(
    ("source", "plain", "other", "why"),
    [
        ("Then Ida woke up.", "Dann erwachte Ida.", "Dann erwachte Eva.", "the name “Ida”"),
        ("The lamp went out.", "Die Lampe ging aus.", "Die Lampe ging an.", "particle"),
        ("He was tired and ill.", "Er war müde und krank.", "Er war müde krank.", "leaves something out"),
        ("He slept when it rained.", "Er schlief, als es goss.", "Er schlief, wenn es goss.", "is built"),
        ("He had 12 cows.", "Er hatte 12 Kühe.", "Er hatte 21 Kühe.", "number"),
        ("He had two cows.", "Er hatte zwei Kühe.", "Er hatte drei Kühe.", "number"),
        ("He never came home.", "Er kam nie heim.", "Er kam oft heim.", "negation"),
        ("Are you tired?", "Sind Sie müde?", "Bist du müde?", "form of address"),
        ("If you go, you see it.", "Wenn du gehst, siehst du es.", "Wenn man geht, siehst du es.", "address"),
        ("Then he slept.", "Dann schlief er.", "Dann schlief ich.", "who is spoken of"),
        (*BAKER, "Die Bäckerin begann quickly ihre Arbeit.", "“quickly” untranslated"),
        (*BAKER, "Die Bäckerin begann schnorf ihre Arbeit.", "not in the dictionary"),
        ("That is, it rains.", "Das heißt, es regnet.", "D. h., es regnet.", "abbreviates"),
        ("The door was open.", "Die Tür stand offen.", "Die Thür stand offen.", "respells"),
        ("A garden gate.", "Ein altes Gartentor.", "Ein altes Garten-Tor.", "respells"),
        ("So that it grows.", "So dass es wächst.", "Sodass es wächst.", "respells"),
        ("So that it grows.", "Sodass es wächst.", "So dass es wächst.", "splits"),
        (*BAKER, "Die Bäckerin begann ihre Arbeit.", "leaves something out"),
        ("The soup was very hot.", "Die Suppe war sehr heiß.", "Die Suppe war heiß.", "leaves something out"),
        (*BAKER, "Die Bäckerin begann früh schnell ihre Arbeit.", "adds something"),
        ("The soup was hot.", "Die Suppe war heiß.", "Die Suppe ist heiß.", "tense"),
        ("It must rain.", "Es muss regnen.", "Es kann regnen.", "mood"),
        (*BAKER, "Die Bäckerin beginnt schnell ihre Arbeit.", "ending"),
        ("It rains.", "Es regnet.", "Es schneit.", "no word of substance"),
        (*BAKER, "Die Bäckerin begann rasch ihre Arbeit?", "question"),
        (*BAKER, "Die Bäckerin begann rasch ihre Arbeit!", "exclamation"),
        (*BAKER, "Die Bäckerin begann schwarz ihre Arbeit.", "may not mean what the source says"),
        (
            "He was not at home.",
            "Er war nicht zu Hause.",
            "Er war nie zu Hause.",
            "how the sentence is built",
        ),
        ("He opened the door.", "Er öffnete die Tür.", "Er eröffnete die Tür.", "only looks like"),
        ("Tired and worn, he slept.", "Müde und matt schlief er.", "Matt und matt schlief er.", "twice"),
        (
            "It was very, very cold.",
            "Es war sehr, sehr kalt.",
            "Es war sehr, überaus kalt.",
            "author repeats",
        ),
        (
            "Rain and wind and hail and snow.",
            "Regen und Wind und Hagel und Schnee.",
            "Regen, Wind und Hagel und Schnee.",
            "author repeats",
        ),
        (
            "We reached the Dark Wood.",
            "Wir erreichten den dunklen Wald.",
            "Wir erreichten den finsteren Wald.",
            "is called",
        ),
    ],
)
def test_a_harmful_candidate_is_barred_with_its_reason(choice, source, plain, other, why):
    assert why in reason([choice(source, plain, other)])


@pytest.mark.parametrize(
    ("language", "plain", "other", "why"),
    [
        ("fr", "Je t’attends au jardin.", "Je vous attends au jardin.", "address"),
        ("fr", "Il n’attend plus au jardin.", "Il attend encore au jardin.", "negation"),
        ("nl", "Ik wacht op je in de tuin.", "Ik wacht op u in de tuin.", "address"),
        ("es", "Te espero en el jardín.", "Os espero en el jardín.", "address"),
    ],
)
def test_each_language_has_its_own_address_and_negation(choice, language, plain, other, why):
    assert why in reason([choice("Waiting in the garden.", plain, other)], language)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"flags": (Flag.LOOP,)}, "failed a check (loop)"),
        ({"score": -2.0}, "less likely"),
        (
            {"flags": (Flag.UNPLACED_MARK,), "text": Text(SYNONYM, (Mark(MarkKind.EMPHASIS, 0, 3),))},
            "emphasis",
        ),
    ],
)
def test_what_the_engine_doubts_is_barred(choice, change, why):
    sound = choice(*BAKER, SYNONYM)
    doubted = replace(sound, candidates=[sound.candidates[0], replace(sound.candidates[1], **change)])
    assert why in reason([doubted])


def test_a_word_is_kept_only_where_the_author_repeated_it(choice):
    first = choice("A boat lay there.", "Dort lag ein Boot.", "Dort lag ein Kahn.")
    german = "Niemand wollte das Boot."
    assert "word that the author repeats" in reason([first, choice("Nobody wanted that boat.", german)])
    assert reason([first, choice("Nobody wanted that skiff.", german)]) is None


def test_a_word_repeated_within_a_sentence_is_kept(choice):
    texts = "A dark sky above dark water.", "Dunkler Himmel über dunklem Wasser."
    assert "author repeats" in reason([choice(*texts, "Finsterer Himmel über dunklem Wasser.")])


def test_a_noun_keeps_its_gender_where_an_adjective_agrees_with_it(choice):
    def changed(ending):
        texts = (f"Il suivit {road}{ending}" for road in ("la route", "le chemin"))
        return reason([choice("He followed the narrow road.", *texts)], "fr")

    assert "gender" in changed(" étroite.")
    assert changed(".") is None


@pytest.mark.parametrize(
    ("language", "plain", "other"),
    [
        ("it", "Quella sera non venne a casa.", "Quella sera poi venne a casa."),
        ("zh", "晚上，他没有来", "晚上，他已经来"),
    ],
)
def test_a_language_without_lists_keeps_what_may_be_a_negation(choice, language, plain, other):
    assert reason([choice("That evening he did not come home.", plain, other)], language)


def test_a_word_that_the_book_uses_all_the_time_may_recur_by_chance(choice):
    first = choice("A pretty dog barked.", "Ein schöner Hund bellte.", "Ein hübscher Hund bellte.")
    second = choice("The pretty bird sang.", "Der schöne Vogel sang.")
    rest = [choice(f"Pretty {thing}.", "Schöne Dinge.") for thing in "abcdefgh"]
    rain = [choice("Rain.", "Regen.")] * 3
    assert "author repeats" in reason([first, second, *rain])
    assert reason([first, second, *rain, *rest]) is None


def test_anaphora_is_kept(choice):
    first = choice("And then it rained.", "Und dann kam Regen.", "Und darauf kam Regen.")
    assert "phrase that the author" in reason([first, choice("And then snow fell.", "Und dann fiel Schnee.")])
    assert reason([first, choice("Later snow fell.", "Und dann fiel Schnee.")]) is None


def test_a_refrain_is_kept_however_far_apart(choice):
    refrain = choice(*BAKER, SYNONYM)
    assert "sentence that the author" in reason([refrain, *[choice("Rain.", "Regen.")] * 30, refrain])


def test_a_translated_name_is_kept_through_the_book(choice):
    first = choice("Then the Miller laughed.", "Dann lachte der Müller.", "Dann lachte der Bäcker.")
    later = choice("We saw the Miller.", "Wir sahen den Müller.")
    assert "is called" in reason([first, *[choice("Rain.", "Regen.")] * 9, later])


def test_the_translated_half_of_a_name_is_kept_too(choice):
    first = choice("Then came Red Olaf.", "Dann kam der Rote Olaf.", "Dann kam der Rosige Olaf.")
    later = choice("We saw Red Olaf.", "Wir sahen den Roten Olaf.")
    other = choice("So came Red Olaf.", "So kam der Feurige Olaf.")
    rain = [choice("Rain.", "Regen.")] * 9
    assert "is called" in reason([first, *rain, later, *rain, other])
