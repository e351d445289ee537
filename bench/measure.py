"""Ways to time one run. Noise only ever adds time, so callers keep the least of several."""
import os
import subprocess
import tempfile
import time
from pathlib import Path

Command = list[str | Path]


def cpu_seconds(command: Command, status: int = 0) -> float:
    """User and system time, with that of its children."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, ended, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ended) != status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(ended), command)
    return float(usage.ru_utime + usage.ru_stime)


def wall_seconds(command: Command) -> float:
    start = time.perf_counter()
    cpu_seconds(command)
    return time.perf_counter() - start


def peak_megabytes(command: Command) -> float:
    """Through GNU time, because a child of this program would start with this program's own peak."""
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(["time", "-f", "%M", "-o", report.name, *command], stdout=subprocess.DEVNULL,
                       stderr=subprocess.DEVNULL, check=False)
        return int(report.read().split()[-1]) * 1024 / 1e6
