"""Times the language server of Protocol Buffers with every file of a project open."""
import json
import random
import re
import threading
from pathlib import Path
from typing import Any

import editor
from measure import Command

ROUNDS = 100
INDENT = 2
ACTIONS = ["An edit that breaks a name", "One that mends it", "Completion"]
Json = dict[str, Any]


class Server(editor.Server):
    def receive(self) -> Json:
        assert self.process.stdout
        message: Json = json.loads(self.process.stdout.read(int(self.process.stdout.readline().split()[1]) + 2))
        return message

    def send(self, *messages: Json) -> None:
        assert self.process.stdin
        for content in (json.dumps(message).encode() for message in messages):
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(content), content))
        self.process.stdin.flush()

    def drain(self) -> None:
        """Passes over the diagnostics of other documents."""
        self.send({"id": 1, "method": "none"})
        while "id" not in self.receive():
            pass

    def open_all(self, texts: dict[str, str]) -> None:
        opening = [{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "text": text}}}
                   for uri, text in texts.items()]
        threading.Thread(target=self.send, args=opening).start()
        unheard = set(texts)
        while unheard:
            published = self.receive()["params"]
            assert not published["diagnostics"], published
            unheard.discard(published["uri"])
        self.drain()

    def edit(self, line: int, old: str, new: str) -> float:
        """Until all the documents that it bears on have their diagnostics."""
        start = self.clock()
        self.replace(line, INDENT, old, new)
        self.drain()
        assert bool(self.codes) == bool(new), self.document
        return 1000 * (self.clock() - start)


def latencies(checker: Command, files: list[str]) -> list[list[float]]:
    """Milliseconds for each of ACTIONS, at the type of a field in files that are drawn at random."""
    texts = {Path(name).resolve().as_uri(): Path(name).read_text() for name in files}
    server = Server(checker, Path(files[0]), Path(files[0]).read_text())
    server.open_all(texts)
    places = [(uri, text.count("\n", 0, found.start())) for uri, text in texts.items()
              if (found := re.search(r"(?m)^ {%d}[A-Z]\w* \w+ = \d+;" % INDENT, text))]
    rounds = []
    for uri, line in random.Random(1).sample(places, ROUNDS):
        server.document = {"uri": uri}
        rounds.append([server.edit(line, "", "Q"), server.edit(line, "Q", ""),
                       server.ask("textDocument/completion", position={"line": line, "character": INDENT + 1})])
    server.process.communicate()
    return [list(times) for times in zip(*rounds)]
