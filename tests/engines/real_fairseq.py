"""Runs in fairseq's environment: trains each model that is asked for, and answers with its scores."""

import argparse
import json
import sys
from pathlib import Path

import torch
from fairseq import checkpoint_utils, options
from fairseq_cli import preprocess, train


def scores(folder, order):
    data, places = folder / "data-bin", [f"--{part}pref={folder / part}" for part in ("train", "valid")]
    arguments = ["-s", "en", "-t", "de", *places, f"--destdir={data}", *order["preprocess"].split()]
    preprocess.main(options.get_preprocessing_parser().parse_args(arguments))
    sys.argv = ["fairseq-train", str(data), f"--save-dir={folder / 'checkpoints'}", *order["train"].split()]
    vars(checkpoint_utils.save_checkpoint).clear()  # the last model's best score
    train.cli_main()

    path = folder / "checkpoints/checkpoint_best.pt"
    state = torch.load(path, weights_only=False)
    if order["legacy"]:  # as fairseq 0.10 and torch 1.5 saved it
        state["args"] = argparse.Namespace(**vars(state.pop("cfg")["model"]))
        torch.save(state, path, _use_new_zipfile_serialization=False)
    [model], _, task = checkpoint_utils.load_model_ensemble_and_task([str(path)])
    sides = [(folder / f"valid.{side}").read_text("utf-8").splitlines() for side in ("en", "de")]
    for source, target in zip(*sides, strict=True):
        read = task.src_dict.encode_line(source, add_if_not_exist=False).long()[None]
        written = task.tgt_dict.encode_line(target, add_if_not_exist=False).long()[None]
        with torch.no_grad():
            output = model.eval()(read, torch.tensor([read.shape[1]]), written.roll(1, 1))
        yield model.get_normalized_probs(output, True).gather(2, written[..., None]).flatten().tolist()


if __name__ == "__main__":
    asked, answered = map(Path, sys.argv[1:])
    orders = json.loads(asked.read_bytes())
    answered.write_text(
        json.dumps({folder: list(scores(Path(folder), order)) for folder, order in orders.items()})
    )
