"""Files from the Hugging Face hub, with a refusal told apart from a network fault."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import CopiaError

_PATIENCE = 10  # seconds for the hub to answer a question
_REFUSALS = (401, 403, 404)


class Refused(CopiaError):
    """The hub answered, and will not give this model; another model may still be had."""


@dataclass(frozen=True, slots=True)
class Repository:
    name: str
    revision: str
    files: tuple[str, ...]

    def size(self, files: Iterable[str]) -> int:
        from huggingface_hub import get_hf_file_metadata, hf_hub_url

        with _asking_for(self.name):
            addresses = [hf_hub_url(self.name, file, revision=self.revision) for file in files]
            return sum(get_hf_file_metadata(address, timeout=_PATIENCE).size or 0 for address in addresses)

    def download(self, files: Iterable[str], folder: Path) -> None:
        """Into `folder` alone, so that no second copy stays behind in the hub client's cache."""
        from huggingface_hub import hf_hub_download

        with _asking_for(self.name):
            for file in files:
                hf_hub_download(self.name, file, revision=self.revision, local_dir=folder)


def look_up(name: str) -> Repository:
    from huggingface_hub import model_info
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(name)
    except HFValidationError as error:
        raise CopiaError(
            f"{name} is neither a folder nor a name that the model hub allows; check its spelling."
        ) from error
    with _asking_for(name):
        info = model_info(name, timeout=_PATIENCE)
    return Repository(name, info.sha or "main", tuple(file.rfilename for file in info.siblings or ()))


@contextmanager
def _asking_for(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The client's two transports share no narrower class.
        # It also wraps a refusal in the error that it raises for no network, so the causes decide.
        cause: BaseException | None = error
        while cause:
            status = getattr(getattr(cause, "response", None), "status_code", None)
            if status in _REFUSALS:
                raise Refused(
                    f"The model hub refused {name} (HTTP {status}); "
                    "check the name, or choose another from `copia models`."
                ) from error
            if status and status >= 400:
                raise CopiaError(
                    f"The model hub failed to send {name} (HTTP {status}); try again later."
                ) from error
            cause = cause.__cause__
        if (
            isinstance(error, OSError)
            and error.errno
            and not isinstance(error, ConnectionError | TimeoutError)
        ):
            raise  # the disk, not the network
        raise CopiaError(
            f"Copia could not download {name} from the model hub; "
            "check the network connection and try again, or give a folder that holds a model."
        ) from error
