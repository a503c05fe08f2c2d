"""What a piece of work costs: seconds by the clock, seconds of CPU, and peak memory. For Linux."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def of_call(work):
    """In this process. The peak includes all that the process held already."""
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts afresh
    started, used = time.perf_counter(), time.process_time() + sum(os.times()[2:4])
    work()
    wall, cpu = time.perf_counter() - started, time.process_time() + sum(os.times()[2:4]) - used
    peak = re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]
    return {"wall": wall, "cpu": cpu, "memory": int(peak) / 1000}


def of_command(command):
    """With the CPU time of all its processes, and the peak of the largest."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall, child.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        errors.seek(0)
        if child.returncode:
            raise RuntimeError(f"{command} failed: {errors.read().decode()}")
    return {"wall": wall, "cpu": usage.ru_utime + usage.ru_stime, "memory": usage.ru_maxrss / 1000}


if __name__ == "__main__":
    print(json.dumps(of_command(sys.argv[1:])))
