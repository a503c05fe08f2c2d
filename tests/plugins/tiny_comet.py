"""Run in COMET's environment as `tiny_comet.py FOLDER UNITS`: saves a seeded checkpoint and its scores."""

import json
import string
import sys
from pathlib import Path

import pytorch_lightning
import torch
import yaml
from comet.models import RegressionMetric
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import XLMRobertaConfig, XLMRobertaTokenizerFast

folder, units = Path(sys.argv[1]), json.loads(sys.argv[2])
encoder = folder / "encoder"
pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "▁", *string.ascii_letters]
tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
XLMRobertaTokenizerFast(tokenizer_object=tokenizer).save_pretrained(encoder)
shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
XLMRobertaConfig(vocab_size=len(pieces), max_position_embeddings=130, **shape).save_pretrained(encoder)

torch.manual_seed(0)
model = RegressionMetric(pretrained_model=str(encoder), hidden_sizes=[8], load_pretrained_weights=False)
(folder / "hparams.yaml").write_text(yaml.safe_dump(dict(model.hparams)))
(folder / "checkpoints").mkdir()
checkpoint = {
    "state_dict": model.state_dict(),
    "hyper_parameters": dict(model.hparams),
    "pytorch-lightning_version": pytorch_lightning.__version__,
}
torch.save(checkpoint, folder / "checkpoints" / "model.ckpt")
(folder / "scores.json").write_text(json.dumps(model.predict(units, gpus=0, progress_bar=False).scores))
