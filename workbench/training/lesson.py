"""What a recipe asks of a trainer, and what the trainer answers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from workbench.progress import Job

ORIGINAL, TRANSLATED = "<orig>", "<trans>"
FAIRSEQ, FINE_TUNING = "fairseq", "fine_tuning"
WORK = "work"  # the folder, within the model's, for a trainer's working files


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    tag: str = ""  # ORIGINAL or TRANSLATED, said of the target

    @property
    def tagged_source(self) -> str:
        return f"{self.tag} {self.source}" if self.tag else self.source


@dataclass(frozen=True, slots=True)
class Settings:
    """None leaves a setting to the trainer."""

    learning_rate: float | None = None
    batch_size: int | None = None  # sentences
    patience: int = 3  # validations without a better BLEU
    label_smoothing: float = 0.1
    vocabulary_size: int = 32_000  # the most, for a trainer that builds one
    arguments: tuple[str, ...] = ()  # handed on to the trainer's own program, after Copia's


@dataclass(frozen=True, slots=True)
class Lesson:
    source_language: str
    target_language: str  # the same for a post-editor
    train: tuple[Pair, ...]
    valid: tuple[Pair, ...]
    seed: int = 0
    max_updates: int | None = None  # None trains until patience runs out
    device: str = "auto"  # as `choose_device` takes it
    base: Path | None = None  # a folder as transformers saves it
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True, slots=True)
class Trained:
    updates: int
    best_bleu: float | None  # on the validation pairs
    prompt: str = ""  # the task prefix that the model was taught with
    base_bleu: float | None = None  # of the model that was fine-tuned, on the same pairs


@dataclass(frozen=True, slots=True)
class Trainer:
    """`train` leaves a model in the folder. Called again on it after a kill, it carries on."""

    key: str
    title: str
    train: Callable[[Lesson, Path], Job[Trained]]
