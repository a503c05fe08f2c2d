"""Fine-tuning, one update at a time. Importing this imports torch."""

import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import torch
from sacrebleu import BLEU
from torch.nn import functional

from workbench.errors import CopiaError
from workbench.saving import saved_whole
from workbench.training.tuning_plan import Course, Example, Standing, batches

_WARM_UP = 20  # updates
_STEADY = 1000  # updates at the full rate, which then falls with their square root
_SAVE_EVERY = 120  # seconds
_IGNORED = -100
_STATE = "tuning.pt"


@dataclass(frozen=True, slots=True)
class Exam:
    examples: Sequence[Example]
    untagged: Sequence[Example]  # the same as the base is used to seeing them
    spell: Callable[[list[int]], str]
    forced: int  # pieces at the start of each target that are given, such as a language's token


class Tuning:
    """Every update depends only on the seed, its number and the saved state, so a resumed run ends alike."""

    def __init__(
        self, model: Any, examples: Sequence[Example], exam: Exam, course: Course, work: Path
    ) -> None:
        self._model, self._examples, self._exam, self._course = model, examples, exam, course
        self._work, self._device = work, torch.device(course.device)
        # A few books would move the words that they use away from all those that they do not.
        for part in model.modules():
            if isinstance(part, torch.nn.Embedding) or part is model.get_output_embeddings():
                part.requires_grad_(False)
        model.to(self._device)
        self._weights = {name: each for name, each in model.named_parameters() if each.requires_grad}
        self._optimiser = torch.optim.AdamW(
            self._weights.values(), course.learning_rate, (0.9, 0.98), weight_decay=0, fused=True
        )
        self._epoch, self._batches = 0, self._shuffled(0)
        self._saved = time.monotonic()
        self.standing = self._resume() or self._begin()

    def step(self) -> Standing:
        """A validation if one is due, or else an update."""
        if self.standing.validates:
            self._validate()
        else:
            self._update()
            if time.monotonic() - self._saved > _SAVE_EVERY:
                self._save()
        return self.standing

    def best(self) -> Any:
        """The model, with the weights that did best on validation."""
        self._model.load_state_dict(_read(self._best_file(self.standing.best_update)), strict=False)
        return self._model.cpu()

    def _begin(self) -> Standing:
        course = self._course
        base = self._bleu(self._exam.untagged)
        return Standing(course.interval(len(self._batches)), course.patience, course.max_updates, base)

    def _resume(self) -> Standing | None:
        for leftover in self._work.glob(".copia-*.partial"):
            leftover.unlink()
        if not (self._work / _STATE).is_file():
            return None
        state = _read(self._work / _STATE)
        if state["fingerprint"] != self._course.fingerprint:
            return None
        self._model.load_state_dict(state["weights"], strict=False)
        self._optimiser.load_state_dict(state["optimiser"])
        course = self._course
        return replace(Standing(**state["standing"]), patience=course.patience, limit=course.max_updates)

    def _save(self) -> None:
        state = {
            "fingerprint": self._course.fingerprint,
            "standing": asdict(self.standing),
            "weights": self._weights,
            "optimiser": self._optimiser.state_dict(),
        }
        _write(state, self._work / _STATE)
        for file in set(self._work.glob("best-*.pt")) - {self._best_file(self.standing.best_update)}:
            file.unlink()
        self._saved = time.monotonic()

    def _best_file(self, update: int) -> Path:
        return self._work / f"best-{update}.pt"

    def _shuffled(self, epoch: int) -> list[list[Example]]:
        course = self._course
        return batches(self._examples, course.sentences, random.Random(f"{course.seed} {epoch}"))

    def _update(self) -> None:
        course, number = self._course, self.standing.updates + 1
        epoch, index = divmod(number - 1, len(self._batches))
        if epoch != self._epoch:
            self._epoch, self._batches = epoch, self._shuffled(epoch)
        batch = self._batches[index]
        torch.manual_seed(random.Random(f"{course.seed} update {number}").getrandbits(63))
        for group in self._optimiser.param_groups:
            group["lr"] = course.learning_rate * min(number / _WARM_UP, 1, math.sqrt(_STEADY / number))
        config = self._model.train().config
        with torch.autocast(self._device.type, torch.bfloat16, enabled=_has_bfloat16(self._device)):
            inputs = [(config.decoder_start_token_id, *each.target[:-1]) for each in batch]
            logits = self._model(
                **self._sources(batch),
                decoder_input_ids=self._padded(inputs, config.pad_token_id),
                use_cache=False,
            ).logits
        labels = self._padded([each.target for each in batch], _IGNORED)
        loss = functional.cross_entropy(
            logits.flatten(0, 1).float(), labels.flatten(), label_smoothing=course.label_smoothing
        )
        loss.backward()  # type: ignore[no-untyped-call]
        if not torch.nn.utils.clip_grad_norm_(self._weights.values(), 1).isfinite():
            raise CopiaError(f"Training broke down at update {number}; give a lower --learning-rate.")
        self._optimiser.step()
        self._optimiser.zero_grad()
        self.standing = replace(self.standing, updates=number)

    def _validate(self) -> None:
        self.standing = self.standing.scored(self._bleu(self._exam.examples))
        if self.standing.best_update == self.standing.updates:
            _write(self._weights, self._best_file(self.standing.updates))
        self._save()

    @torch.no_grad()
    def _bleu(self, examples: Sequence[Example]) -> float:
        """Of greedy translations, as Copia's own begin."""
        from transformers import GenerationConfig

        config, exam = self._model.eval().config, self._exam
        written: list[str] = []
        wanted: list[str] = []
        for batch in batches(examples, None, random.Random(0)):
            starts = [(config.decoder_start_token_id, *each.target[: exam.forced]) for each in batch]
            search = GenerationConfig(  # type: ignore[no-untyped-call]
                num_beams=1,
                do_sample=False,
                max_length=min(max(len(each.target) for each in batch) * 3 // 2 + 4, self._course.max_pieces),
                eos_token_id=config.eos_token_id,
                pad_token_id=config.pad_token_id,
                decoder_start_token_id=config.decoder_start_token_id,
            )
            answers = self._model.generate(
                **self._sources(batch),
                decoder_input_ids=torch.tensor(starts, device=self._device),
                generation_config=search,
            )
            written += map(exam.spell, answers.tolist())
            wanted += (exam.spell(list(each.target)) for each in batch)
        metric = BLEU(trg_lang=self._course.language if self._course.language == "zh" else "")
        return float(metric.corpus_score(written, [wanted]).score)

    def _sources(self, batch: Sequence[Example]) -> dict[str, torch.Tensor]:
        return {
            "input_ids": self._padded([each.source for each in batch], self._model.config.pad_token_id),
            "attention_mask": self._padded([(1,) * len(each.source) for each in batch], 0),
        }

    def _padded(self, rows: Sequence[tuple[int, ...]], filler: int) -> torch.Tensor:
        width = max(map(len, rows))
        return torch.tensor([row + (filler,) * (width - len(row)) for row in rows], device=self._device)


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware. float16 is no alternative, since T5 overflows it."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def _write(state: dict[str, Any], path: Path) -> None:
    with saved_whole(path, replace=True) as partial, partial.open("wb") as file:
        torch.save(state, file)


def _read(path: Path) -> Any:
    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # torch has no one class for a file that it cannot read
        raise CopiaError(f"{path} is damaged; delete {path.parent} to train from the start.") from error
