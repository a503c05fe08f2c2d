import pytest

LAMP, GERMAN = "The lamp was lit.", "Die Lampe brannte."


@pytest.mark.parametrize(
    "reply",
    [
        "Here is the translation: {}",
        "Here is the translation:\n\n{}",
        "Sure! Here's the sentence in German:\n**{}**\n\nLet me know if you need anything else!",
        "Certainly!\n{}",
        "Natürlich! {}",
        "Hier ist die Übersetzung: {}",
        "**German:** {}",
        "The sentence in German: {}",
        "<think>\nA lamp: Lampe.\n</think>\n\n{}",
        "The user wants German.</think>{}",
        "```german\n{}\n```",
        "```{}```",
        "<sentence>{}</sentence><|im_end|>",
        "The lamp was lit.\n{}",
        "{}\n\nNote: *brannte* is literary.\nIt also means burnt.",
        "{} (Literally: the lamp burned.)",
        "{} Anmerkung: oder Leuchte.",
        "> {} 😊",
        "- {}",
        "Sure, here you go: {}",
        "Here's the German text: {}",
        "Here is my attempt: {}",
        "Here is the translation. {}",
        "Sure, I can translate that. {}",
        "German translation - {}",
        "Assistant: {}",
        "The lamp was lit. -> {}",
        '{{"translation": "{}"}}',
        "Note: it is informal.\n{}",
        "{0}\n{0}",
        "{} Enjoy!",
        "{}\n\nThis keeps the tone of the original.",
        "{}\n\nKann ich sonst noch helfen?",
        "Die Lampe\nbrannte.",
    ],
)
def test_chatter_is_taken_off(llm, reply):
    assert llm("chatter").Sieve("en", "de").translation(reply.format(GERMAN), LAMP) == GERMAN


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I'm sorry, but I can't assist with that.",
        "Ich kann dabei leider nicht helfen.",
        "Ich kann das nicht übersetzen.",
        "Es tut mir leid. Das kann ich nicht.",
        "I can't do that.",
        "Request denied.",
        "Sure!",
        "<think>The lamp",
        "Die <sentence> brannte.",
        "Here is the translation:",
        "What would you have me do with it?",
        "1. Die Lampe brannte.\n2. Die Leuchte war an.",
        "Die Lampe brannte, und dann erzählte der alte Mann eine sehr lange Geschichte von früher.",
    ],
)
def test_a_reply_with_no_clear_translation_is_dropped(llm, reply):
    assert llm("chatter").Sieve("en", "de").translation(reply, LAMP) == ""


@pytest.mark.parametrize(
    ("original", "reply"),
    [
        ("I cannot help you with that.", "Ich kann dir dabei nicht helfen."),
        ("Here is the translation: a poor one.", "Hier ist die Übersetzung: eine schlechte."),
        ("Note: the well is dry.", "Hinweis: Der Brunnen ist trocken."),
        ("Of course, he came late.", "Natürlich! Er kam spät."),
        ("Of course!", "Natürlich!"),
        ("He left (for good).", "Er ging (für immer)."),
        ("He left — too late — for town.", "Er fuhr (zu spät) in die Stadt."),
        ('He said, "Go."', 'Er sagte: "Geh."'),
        ("I'm sorry, I can't.", "Es tut mir leid, ich kann nicht."),
        ("I can't do anything for you there.", "Ich kann dir dabei nicht helfen."),
        ("I beg your pardon, sir?", "Pardon?"),
        ("Here is the letter: read it.", "Hier ist der Brief: lies ihn."),
        ("The answer was no.", "Antwort: nein."),
        (
            "He said in German that we must all leave at once.",
            "Er sagte auf Deutsch: Wir müssen alle sofort von hier fort.",
        ),
        ("He wrote this down.", "Er schrieb Folgendes auf:"),
        ("May 3rd", "3. Mai"),
        ("So what does he want, then?", "Was will er also so?"),
    ],
)
def test_a_book_may_say_what_a_chatty_model_would(llm, original, reply):
    assert llm("chatter").Sieve("en", "de").translation(reply, original) == reply


def test_a_plea_for_help_excuses_no_preamble(llm):
    sieve = llm("chatter").Sieve("en", "de")
    assert sieve.translation("Here is the translation: Hilf mir!", "Help me!") == "Hilf mir!"


@pytest.mark.parametrize(
    ("original", "reply"),
    [
        ("Es tut mir leid, ich kann nicht.", "I'm sorry, I can't."),
        ("Sag mir Bescheid, wenn er kommt.", "Let me know if he comes."),
        ("Soll ich gehen?", "Would you like me to go?"),
        ("Ich werde mich nicht fügen.", "I will not comply."),
        ("Hier ist er, der Schlüssel.", "Here it is: the key."),
    ],
)
def test_english_dialogue_is_told_from_english_chatter(llm, original, reply):
    sieve = llm("chatter").Sieve("de", "en")
    assert sieve.translation(reply, original) == reply
    assert sieve.translation(f"Here is the translation:\n{reply}\nI hope this helps!", original) == reply


@pytest.mark.parametrize("pair", ["de en", "en es", "es en", "en fr", "en nl", "en it", "en ja", "fr de"])
def test_a_refusal_is_dropped_whatever_the_languages(llm, pair):
    sieve = llm("chatter").Sieve(*pair.split())
    assert sieve.translation("I'm sorry, I can't do that.", "Anna, Berta, Clara, Dora, Emma.") == ""
