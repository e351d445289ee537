"""Ways to time one run. Noise only ever adds time, so callers keep the least of several."""
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

Command = list[str | Path]


def cpu_seconds(command: Command, status: int = 0) -> float:
    """User and system time, with that of its children. A wrong exit status ends the benchmark."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, ended, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ended) != status:
        sys.exit(f"error: {' '.join(map(str, command))} did not exit with {status}")
    return float(usage.ru_utime + usage.ru_stime)


def wall_seconds(command: Command) -> float:
    start = time.perf_counter()
    cpu_seconds(command)
    return time.perf_counter() - start


def peak_megabytes(command: Command) -> float:
    """Through GNU time, because a child of this program would start with this program's own peak."""
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=False)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def edit_seconds(checker: Path, text: str, runs: int) -> float:
    """The wall time from typing a blank at the start of the text to its diagnostics."""
    with subprocess.Popen([checker, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        def exchange(message: dict[str, Any]) -> float:
            assert server.stdin and server.stdout
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            start = time.perf_counter()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()
            length = int(server.stdout.readline().split()[1])
            server.stdout.readline()
            server.stdout.read(length)
            return time.perf_counter() - start

        document = {"uri": "file:///program", "version": 0, "languageId": "program"}
        origin = {"line": 0, "character": 0}
        change = {"range": {"start": origin, "end": origin}, "text": " "}
        exchange({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
        exchange({"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": text}}})
        edit = {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [change]}}
        return min(exchange(edit) for _ in range(runs))
