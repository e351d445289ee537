"""Times a checker's language server on a program: from an edit to its diagnostics, and to a hover and a completion."""

import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

DOCUMENT = {"uri": "file:///program"}
ROUNDS = 40
ACTIONS = ["An edit that breaks the syntax", "One that mends it", "The first hover after it", "Completion"]


class Server:
    def __init__(self, checker: Path) -> None:
        self.process = subprocess.Popen([checker, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def clock(self) -> float:
        """The server's CPU seconds. It never waits, so on an idle machine they are its latency."""
        time.sleep(0.002)  # The kernel adds them up when the server goes to sleep.
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9

    def exchange(self, method: str, params: dict[str, Any], is_request: bool = True) -> float:
        """Sends a message, and gives the milliseconds that the server takes to send one."""
        assert self.process.stdin and self.process.stdout
        message = {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": 1} if is_request else {})
        content = json.dumps(message).encode()
        start = self.clock()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(content), content))
        self.process.stdin.flush()
        answer = self.process.stdout.read(int(self.process.stdout.readline().split()[1]) + len("\r\n"))
        elapsed = self.clock() - start
        assert "error" not in json.loads(answer), answer
        return 1000 * elapsed

    def replace(self, line: int, start: int, end: int, text: str) -> float:
        span = {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
        change = {"textDocument": DOCUMENT, "contentChanges": [{"range": span, "text": text}]}
        return self.exchange("textDocument/didChange", change, is_request=False)


def latencies(checker: Path, text: str) -> list[list[float]]:
    """Milliseconds for each of ACTIONS, at places all over a correct program in ASCII."""
    # Where a name comes just before a closing parenthesis.
    places = [(row, found.start(1)) for row, line in enumerate(text.split("\n"))
              if (found := re.search(r"\b[A-Za-z]\w*(\))", line))]

    server = Server(checker)
    server.exchange("initialize", {})
    server.exchange("textDocument/didOpen", {"textDocument": DOCUMENT | {"text": text}}, is_request=False)
    rounds = []
    for line, column in places[::max(1, len(places) // ROUNDS)]:
        cursor = {"textDocument": DOCUMENT, "position": {"line": line, "character": column - 1}}
        rounds.append([server.replace(line, column, column + 1, ""), server.replace(line, column, column, ")"),
                       server.exchange("textDocument/hover", cursor),
                       server.exchange("textDocument/completion", cursor)])
    server.process.communicate()
    return [list(times) for times in zip(*rounds)]
