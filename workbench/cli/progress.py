"""Showing a job's progress on stderr."""

import time
from contextlib import closing

from workbench.progress import Job, Pace, Result

_LOG_EVERY = 10  # seconds between lines where there is no terminal to redraw


def follow(job: Job[Result]) -> Result:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(24), TextColumn("{task.fields[pace]}")
    pace, logged, last = Pace(), 0.0, ("", 0)
    with closing(job), Bar(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None, pace="")
        while True:
            try:
                progress = next(job)
            except StopIteration as end:
                result: Result = end.value
                return result
            if progress.notice:
                console.print(progress.notice)
            described = pace.describe(progress)
            bar.update(
                task,
                description=progress.stage,
                completed=progress.done,
                total=progress.total or 1,
                pace=described,
            )
            due = time.monotonic() - logged > _LOG_EVERY or progress.done == progress.total
            moved = progress.done and (progress.stage, progress.done) != last
            if not console.is_terminal and moved and described and due:
                console.print(f"{progress.stage}: {described}")
                logged, last = time.monotonic(), (progress.stage, progress.done)
