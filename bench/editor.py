"""Times a checker's language server on a program: from an edit to its diagnostics, and to what an editor then asks."""

import itertools
import json
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

LINES = 10_000
ROUNDS = 40
ACTIONS = ["An edit that breaks the syntax", "One that mends it", "The first hover after it", "Completion",
           "All colours", "The outline"]
# Each in turn takes the place of a `)` or a `;`.
MISTAKES = ["", " stray ", "(", "{", "}", '"']


class Server:
    def __init__(self, command: Sequence[str | Path], program: Path, text: str) -> None:
        self.process = subprocess.Popen([*command, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document = {"uri": program.resolve().as_uri()}
        self.codes: list[str] = []  # Of the document's diagnostics.
        self.ask("initialize")
        opened = {"textDocument": self.document | {"text": text}}
        self.opening = self.exchange({"method": "textDocument/didOpen", "params": opened})

    def clock(self) -> float:
        """The server's CPU seconds. It never waits, so on an idle machine they are its latency."""
        while Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(") ")[2].startswith("R"):
            time.sleep(0.001)  # The kernel adds them up when the server goes to sleep.
        # Linux's clock for a process, which counts its ended threads too.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def exchange(self, message: dict[str, Any]) -> float:
        """The milliseconds until the answer to a request, or else until the document's diagnostics."""
        assert self.process.stdin and self.process.stdout
        content = json.dumps(message).encode()
        start = self.clock()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(content), content))
        self.process.stdin.flush()
        while True:
            answer = self.process.stdout.read(int(self.process.stdout.readline().split()[1]) + len("\r\n"))
            elapsed = self.clock() - start
            reply = json.loads(answer)
            assert "error" not in reply, answer
            is_diagnosed = reply.get("params", {}).get("uri") == self.document["uri"]
            if is_diagnosed:
                self.codes = [each["code"] for each in reply["params"]["diagnostics"]]
            if "id" in reply if "id" in message else is_diagnosed:
                return 1000 * elapsed

    def ask(self, method: str, **params: Any) -> float:
        return self.exchange({"id": 1, "method": method, "params": {"textDocument": self.document} | params})

    def replace(self, line: int, column: int, old: str, new: str) -> float:
        span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + len(old)}}
        change = {"textDocument": self.document, "contentChanges": [{"range": span, "text": new}]}
        return self.exchange({"method": "textDocument/didChange", "params": change})


def nearest_in_length(files: list[Path]) -> Path:
    return min(files, key=lambda file: abs(file.read_bytes().count(b"\n") - LINES))


def open_and_break(command: Sequence[str | Path], program: Path) -> list[float]:
    """Milliseconds to open a program of any shape, and for a stray bracket in its middle line."""
    text = program.read_text()
    server = Server(command, program, text)
    breaking = server.replace(text.count("\n") // 2, 0, "", "]")
    server.process.communicate()
    return [server.opening, breaking]


def latencies(command: Sequence[str | Path], program: Path) -> list[list[float]]:
    """Milliseconds for each of ACTIONS, at places all over a correct program."""
    text = program.read_text()
    places = [(row, found) for row, line in enumerate(text.split("\n"))
              if line.isascii() and not re.match(r"\s*(#|//)", line)
              and (found := re.search(r"\b[A-Za-z](\w*)( = \d+)?([);])", line))]

    server = Server(command, program, text)
    assert "syntax" not in server.codes, program
    rounds = []
    for (line, found), mistake in zip(places[::max(1, len(places) // ROUNDS)], itertools.cycle(MISTAKES)):
        column, mark = found.start(3), found[3]
        breaking = server.replace(line, column, mark, mistake)
        is_broken = "syntax" in server.codes
        mending = server.replace(line, column, mistake, mark)
        cursor = {"line": line, "character": found.start(1)}
        if is_broken:  # Otherwise it lies in a comment or a string.
            rounds.append([breaking, mending, server.ask("textDocument/hover", position=cursor),
                           server.ask("textDocument/completion", position=cursor),
                           server.ask("textDocument/semanticTokens/full"), server.ask("textDocument/documentSymbol")])
    server.process.communicate()
    return [list(times) for times in zip(*rounds)]
