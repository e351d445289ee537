#!/usr/bin/env python3
"""Fails if a file of the runtime includes one from its own layer or a higher one, outside its own folder."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Lowest first. docs/architecture.md says what each folder does.
LAYERS = ["platform", "text", "diagnostics", "values", "lex types", "contents", "messages", "names parse",
          "defer", "check", "host primitives recovery x3", "exchange", "driver", "project", "api", "lsp", "cli"]
HEIGHT = {folder: height for height, layer in enumerate(LAYERS) for folder in layer.split()}


def faults(runtime: Path) -> Iterator[str]:
    for file in sorted(runtime.glob("*/*pp")):
        own = file.parent.name
        if own not in HEIGHT:
            yield f"{file}: the folder {own} is in no layer"
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            included = re.match(r'#include [<"](?:agrt|(ag))/(\w+)/', line)
            if included and (included[1] or included[2] != own and HEIGHT.get(included[2], len(LAYERS)) >= HEIGHT[own]):
                yield f"{file}:{number}: {own} may not include this, which is not in a lower layer"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "src/agrt"))
    sys.exit("\n".join(found) if found else 0)
