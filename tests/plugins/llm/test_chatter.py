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
        ("So what does he want, then?", "Was will er also so?"),
    ],
)
def test_a_book_may_say_what_a_chatty_model_would(llm, original, reply):
    assert llm("chatter").Sieve("en", "de").translation(reply, original) == reply


def test_a_plea_for_help_excuses_no_preamble(llm):
    sieve = llm("chatter").Sieve("en", "de")
    assert sieve.translation("Here is the translation: Hilf mir!", "Help me!") == "Hilf mir!"
