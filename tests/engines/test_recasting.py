import pytest

from workbench.book.address import Address
from workbench.engines.recasting import Recaster


@pytest.mark.parametrize(
    ("language", "formal", "familiar"),
    [
        ("de", "Sie sprechen leise.", ["Du sprichst leise."]),
        ("de", "Warum lesen Sie Ihren Brief nicht?", ["Warum liest du deinen Brief nicht?"]),
        ("de", "Ich weiß, dass Sie ihn gesehen haben.", ["Ich weiß, dass du ihn gesehen hast."]),
        ("de", "Ich habe Sie gesehen und danke Ihnen.", ["Ich habe dich gesehen und danke dir."]),
        ("de", "Wir kennen Sie.", ["Wir kennen dich."]),
        ("de", "Der Arzt erwartet Sie.", ["Der Arzt erwartet dich."]),
        ("de", "Nehmen Sie die Lampe!", ["Nimm die Lampe!"]),
        ("de", "Setzen Sie sich.", ["Setze dich.", "Setze dir."]),
        ("de", "Wenn es regnet, bleiben Sie hier.", ["Wenn es regnet, bleibst du hier."]),
        ("de", "Ja, sagten Sie.", ["Ja, sagtest du."]),
        ("fr", "Vous ne le savez pas.", ["Tu ne le sais pas."]),
        ("fr", "Vous vous trompez.", ["Tu te trompes."]),
        ("fr", "Vous vous amusez.", ["Tu t'amuses."]),
        (
            "fr",
            "Pourquoi regardez-vous votre montre?",
            [f"Pourquoi regardes-tu {t} montre?" for t in ("ton", "ta")],
        ),
        ("fr", "Je vous attends chez vous.", ["Je t'attends chez toi."]),
        ("fr", "Levez-vous et finissez, s'il vous plaît.", ["Lève-toi et finis, s'il te plaît."]),
        ("fr", "Il faut que vous veniez.", ["Il faut que tu viennes."]),
        ("fr", "Vous êtes fatigués.", ["Tu es fatigué."]),
    ],
)
def test_verbs_and_pronouns_change_together(language, formal, familiar):
    assert Recaster(language, Address.FAMILIAR).versions(formal) == familiar


@pytest.mark.parametrize(("language", "text"), [("de", "Blorpen Sie?"), ("fr", "Vous blorpez.")])
def test_a_pronoun_stays_where_its_verb_is_unknown(language, text):
    assert Recaster(language, Address.FAMILIAR).versions(text) == [text]


def test_a_sentence_with_many_open_choices_has_few_versions():
    assert len(Recaster("fr", Address.FAMILIAR).versions("votre main, " * 30)) == 8
