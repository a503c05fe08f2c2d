"""`copia [BOOK | PROJECT]`, and the one place where a failure becomes a sentence and an exit status."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from workbench.errors import CopiaError


def has_display() -> bool:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in screens)


def open_window(path: Path | None) -> None:
    if not has_display():
        raise CopiaError("There is no display for the window; see copia --help for what works without one.")
    try:
        from workbench.ui.application import run
    except ImportError as error:
        raise CopiaError(f"The window cannot start ({error}); install the library named there.") from error
    run(path)


@click.command("open", hidden=True)
@click.argument("path", type=Path)
def _open(path: Path) -> None:
    open_window(path)


class WindowGroup(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        path = Path(args[0])
        if args[0] in self.commands or not (path.suffix or path.is_file()):
            return super().resolve_command(ctx, args)
        if not path.is_file():
            raise CopiaError(f"There is no file {path}; check its name and folder.")
        return _open.name, _open, args

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CopiaError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # Click ends quietly when the reader of stdout has gone
        except OSError as error:
            raise click.ClickException(f"{error}; check the file and its permissions.") from error
        except KeyboardInterrupt:
            click.echo("Stopped; run the same command to carry on.", err=True)
            ctx.exit(130)
