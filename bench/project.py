"""Times the language server of Protocol Buffers with every file of a project open."""
import json
import random
import re
import subprocess
import threading
import time
from pathlib import Path
from typing import Any

from measure import Command

ROUNDS = 100
ACTIONS = ["An edit that breaks a name", "One that mends it", "Completion"]
Json = dict[str, Any]


class Server:
    def __init__(self, checker: Command) -> None:
        self.process = subprocess.Popen([*checker, "--lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, *messages: Json) -> None:
        assert self.process.stdin
        for message in messages:
            content = json.dumps({"jsonrpc": "2.0"} | message).encode()
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(content), content))
        self.process.stdin.flush()

    def receive(self) -> Json:
        assert self.process.stdout
        message: Json = json.loads(self.process.stdout.read(int(self.process.stdout.readline().split()[1]) + 2))
        return message

    def ask(self, method: str, params: Json) -> Json:
        """Passes over the diagnostics that come before the answer."""
        self.send({"id": 1, "method": method, "params": params})
        while "id" not in (message := self.receive()):
            pass
        return message

    def open_all(self, texts: dict[str, str]) -> None:
        opening = [{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "text": text}}}
                   for uri, text in texts.items()]
        threading.Thread(target=self.send, args=opening).start()
        unheard = set(texts)
        while unheard:
            published = self.receive()["params"]
            assert not published["diagnostics"], published
            unheard.discard(published["uri"])
        self.ask("none", {})

    def edit(self, uri: str, text: str) -> bool:
        """Waits for the diagnostics of all files that it bears on, and tells whether there are any."""
        self.send({"method": "textDocument/didChange",
                   "params": {"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]}})
        while (published := self.receive()["params"])["uri"] != uri:
            pass
        self.ask("none", {})
        return bool(published["diagnostics"])

    def clock(self) -> float:
        """The server's CPU milliseconds. It never waits, so on an idle machine they are its latency."""
        time.sleep(0.002)  # The kernel adds them up when the server goes to sleep.
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e6


def latencies(checker: Command, files: list[str]) -> list[list[float]]:
    """Milliseconds for each of ACTIONS, at the type of a field in files that are drawn at random."""
    texts = {Path(name).absolute().as_uri(): Path(name).read_text() for name in files}
    server = Server(checker)
    server.ask("initialize", {})
    server.open_all(texts)
    places = [(uri, found.start(1)) for uri, text in texts.items()
              if (found := re.search(r"(?m)^  ([A-Z])\w* \w+ = \d+;", text))]
    rounds = []
    for uri, offset in random.Random(1).sample(places, ROUNDS):
        text = texts[uri]
        cursor = {"textDocument": {"uri": uri}, "position": {"line": text.count("\n", 0, offset), "character": 3}}
        clocks = [server.clock()]
        assert server.edit(uri, text[:offset] + "Q" + text[offset:])
        clocks.append(server.clock())
        assert not server.edit(uri, text)
        clocks.append(server.clock())
        assert server.ask("textDocument/completion", cursor)["result"]
        clocks.append(server.clock())
        rounds.append([after - before for before, after in zip(clocks, clocks[1:])])
    server.process.communicate()
    return [list(times) for times in zip(*rounds)]
