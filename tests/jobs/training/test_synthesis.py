from workbench.engines.models import obtain
from workbench.jobs.training.synthesis import first_choices
from workbench.progress import finish


def test_only_what_the_journal_lacks_is_translated_and_a_torn_line_goes(tmp_path):
    model, journal = finish(obtain("google-t5/t5-small", "en", "de")), tmp_path / "made.jsonl"
    journal.write_text('[["Von gestern."]]\n[["Zerriss')
    passages = [("It rained.",), ("The house is small.",)]
    found = finish(first_choices(passages, model, "en", "de", journal))
    assert found == [("Von gestern.",), ("Das Haus ist klein.",)]
    assert finish(first_choices(passages, None, "en", "de", journal)) == found
