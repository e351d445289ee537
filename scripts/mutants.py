#!/usr/bin/env python3
"""Hold a checker against its language's judge on real code in which one token is changed.

    mutants.py c build/bin/c-check build/real/c

The code is gathered into the folder unless it is there. Each mutant deletes, doubles or replaces a token, or puts
another before it. All tokens are equally likely, and a new one comes from nearby. The judge's verdicts are remembered
in the folder, and the mutants on which the two differ are kept there.
"""
import argparse
import hashlib
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench"))
import real_code  # noqa: E402

NEARBY_TOKENS = 200
CHECKER_SECONDS = 10


class Mutant(NamedTuple):
    file: str
    text: bytes
    change: str


def mutants_of(file: str, text: bytes, lexemes: str, count: int, chance: random.Random) -> Iterator[Mutant]:
    tokens = [match for match in re.finditer(lexemes.encode(), text) if match["token"]]
    for _ in range(count if tokens else 0):
        index = chance.randrange(len(tokens))
        token = tokens[index]
        other = chance.choice(tokens[max(0, index - NEARBY_TOKENS):index + NEARBY_TOKENS])[0]
        new = chance.choice([b"", token[0] + b" " + token[0], other, other + b" " + token[0]])
        # A space keeps the new tokens apart from their neighbours, without changing a line's indentation.
        before, after = text[:token.start()], text[token.end():]
        gap = b" " if before[-1:].strip() else b""
        line = before.count(b"\n") + 1
        yield Mutant(file, before + gap + new + (b" " + after if new else after.lstrip(b" ")),
                     f"{file}:{line}: {token[0]!r} becomes {new!r}")


def mutants(folder: Path, files: list[str], lexemes: str, count: int, seed: int) -> Iterator[Mutant]:
    chance = random.Random(seed)
    sizes = [(folder / file).stat().st_size for file in files]
    for file, share in sorted(Counter(chance.choices(files, sizes, k=count)).items()):
        yield from mutants_of(file, (folder / file).read_bytes(), lexemes, share, chance)


def status_of(command: list[str], folder: Path, seconds: int | None = None) -> int | None:
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, timeout=seconds, check=False).returncode
    except subprocess.TimeoutExpired:
        return None


def judge(command: list[str], folder: Path, mutant: Mutant) -> str:
    remembered = folder / "verdicts" / hashlib.sha256(repr(command).encode() + mutant.text).hexdigest()
    if not remembered.exists():
        remembered.parent.mkdir(exist_ok=True)
        remembered.write_text("ok" if status_of(command, folder) == 0 else "error")
    return remembered.read_text()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", choices=real_code.LANGUAGES)
    parser.add_argument("checker", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="how many mutants")
    parser.add_argument("--fail-under", type=float, default=99.5, help="the percentage that must agree")
    arguments = parser.parse_args()
    language = real_code.LANGUAGES[arguments.language]
    folder: Path = arguments.folder.resolve()
    files = real_code.gather(arguments.language, folder)
    kept = folder / f"mutants-{arguments.seed}"
    shutil.rmtree(kept, ignore_errors=True)
    kept.mkdir()

    agreed: Counter[str] = Counter()
    total = 0
    for total, mutant in enumerate(mutants(folder, files, language.lexemes, arguments.count, arguments.seed), 1):
        file = kept / f"{total}-{Path(mutant.file).name}"
        file.write_bytes(mutant.text)
        name = str(file.relative_to(folder))
        theirs = judge([*language.judge, name], folder, mutant)
        status = status_of([str(arguments.checker.resolve()), *language.options, name], folder, CHECKER_SECONDS)
        ours = {0: "ok", 1: "error", None: "timeout"}.get(status, f"exit {status}")
        if ours == theirs:
            agreed[ours] += 1
            file.unlink()
        else:
            print(f"{file}\n  {mutant.change}\n  judge: {theirs}, checker: {ours}", flush=True)
    print(f"{agreed.total()} of {total} mutants agree: {agreed['ok']} right and {agreed['error']} wrong programs")
    return 0 if 100 * agreed.total() >= arguments.fail_under * total else 1


if __name__ == "__main__":
    sys.exit(main())
