import random
import warnings

import pytest
from click.testing import CliRunner

from tests.engines.conftest import empty_cache, hub, tiny  # noqa: F401 (fixtures)
from workbench.cli import main

WHO = ["Er", "Sie", "Der Mann", "Die Frau", "Das Kind", "Der alte Lehrer"]
DID = ["ging", "kam", "lief", "fuhr", "sah", "rief"]
WHERE = ["nach Hause", "in den Garten", "über den Fluss", "zum Markt", "durch die Stadt", "hinaus"]
OWN, FOREIGN = ["bald", "doch", "wohl"], ["dann", "also", "sehr"]


@pytest.fixture
def shelf(tmp_path):
    """`shelf(name, words)` is a folder of German books with one of the words in each sentence."""

    def make(name, words, books=3, sentences=80):
        (tmp_path / name).mkdir()
        for number in range(books):
            chance = random.Random(f"{name}{number}")
            lines = (" ".join(map(chance.choice, (WHO, DID, words, WHERE))) + "." for _ in range(sentences))
            suffix = (".txt", ".md")[number % 2]
            (tmp_path / name / f"{name}{number}{suffix}").write_text("\n\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return make


@pytest.fixture
def own(shelf):
    return shelf("own", OWN)


@pytest.fixture
def foreign(shelf):
    return shelf("foreign", FOREIGN)


@pytest.fixture
def train(own, tmp_path):
    """`copia train classifier` on the user's own books, into `voice`."""

    def run(*arguments):
        command = ["train", "classifier", own, "--lang", "German", "-o", tmp_path / "voice", *arguments]
        return CliRunner().invoke(main, list(map(str, command)), catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    words = sorted({*" ".join([*WHO, *DID, *WHERE, *OWN, *FOREIGN, ". dass daß"]).split()})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer({piece: n for n, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(1)
    shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=32, **shape)).save_pretrained(folder)
    return folder


@pytest.fixture
def parrot(tiny, tmp_path):  # noqa: F811
    """`parrot(source, target, answers)` is a tiny seeded Marian model that has the answers by heart."""

    def make(source, target, answers):
        import torch
        from transformers import MarianMTModel, MarianTokenizer

        blank, folder = tiny("marian").checkpoint, tmp_path / f"{source}-{target}"
        pieces = {"en": str(blank / "source.spm"), "de": str(blank / "target.spm")}
        warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
        tokenizer = MarianTokenizer(
            pieces[source], pieces[target], str(blank / "vocab.json"), source_lang=source, target_lang=target
        )
        batch = tokenizer(
            list(answers), text_target=list(answers.values()), padding=True, return_tensors="pt"
        )
        model = MarianMTModel.from_pretrained(blank)
        optimiser = torch.optim.Adam(model.parameters(), 0.01)
        for _ in range(80):
            optimiser.zero_grad()
            model(**batch).loss.backward()
            optimiser.step()
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return make
