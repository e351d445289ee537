#!/usr/bin/env python3
"""Runs the examples in README.md and docs/. "Examples in the docs" in docs/building.md says how to mark them."""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Their blocks build on other files, so tests/spec/extending.sh and tests/ag/testing/command_test.cpp run them.
CHECKED_BY_TESTS = {"extending.md", "testing.md"}


@dataclass
class Block:
    line: int
    language: str
    settings: dict[str, str]
    text: str


class Failure(Exception):
    pass


def blocks_of(page: str) -> list[Block]:
    return [Block(page.count("\n", 0, found.start()) + 1, found[1], dict(re.findall(r"(\w+)=(\S+)", found[2])),
                  found[3])
            for found in re.finditer(r"^```([\w-]*)(.*)\n((?:.*\n)*?)```$", page, re.MULTILINE)]


def matches(shown: str, output: str) -> bool:
    """A line that is only `...` stands for any lines, and the line of a rule in its spec may have moved."""
    shown, output = (re.sub(r"\.ag:\d+\)", ".ag)", text) for text in [shown, output])
    pattern = "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in shown.splitlines(True))
    return re.fullmatch(pattern, output) is not None


class Reader:
    """Follows one page from top to bottom, in a folder that looks like a built checkout."""

    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder
        self.spec = ""
        self.untested: set[Path] = set()
        self.examples = 0
        for name, target in [("spec", ROOT / "spec"), ("examples", ROOT / "examples"), ("build", build)]:
            (folder / name).symlink_to(target)

    def follow(self, block: Block) -> None:
        whole = re.match(r"(?:\s*//.*\n)*\s*language (\w+);", block.text) if block.language == "ag" else None
        if "from" in block.settings:
            self.compare(block.text, block.settings["from"])
        elif "file" in block.settings:
            (self.folder / block.settings["file"]).write_text(block.text, encoding="utf-8")
        elif "append" in block.settings:
            self.append(block.settings["append"], block.text)
        elif whole:
            self.start_spec(whole[1], block.text)
        elif block.language == "ag-test":
            self.add_tests(block.text)
        elif block.language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.MULTILINE):
                self.run(command, shown)
        else:
            return
        self.examples += 1

    def compare(self, text: str, file: str) -> None:
        if " ".join(text.split()) not in " ".join((ROOT / file).read_text(encoding="utf-8").split()):
            raise Failure(f"this is not in {file}")

    def append(self, file: str, text: str) -> None:
        with (self.folder / file).open("a", encoding="utf-8") as stream:
            stream.write("\n" + text)

    def start_spec(self, name: str, text: str) -> None:
        self.finish()
        self.spec = name
        (self.folder / f"{name}.ag").write_text(text, encoding="utf-8")
        self.run(f"agc check {name}.ag", "")
        if re.search(r"^tests? ", text, re.MULTILINE):
            self.untested.add(self.folder / f"{name}.ag")

    def add_tests(self, text: str) -> None:
        if not self.spec:
            raise Failure("no whole spec comes before these tests")
        self.append(f"{self.spec}.test.ag", text)
        self.untested.add(self.folder / f"{self.spec}.ag")

    def finish(self) -> None:
        while self.untested:
            self.run(f"agc test {os.path.relpath(self.untested.pop(), self.folder)}", "...\n")

    def run(self, command: str, shown: str) -> None:
        if moved := re.fullmatch(r"cd (\S+)", command):
            self.folder /= moved[1]
            return
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False)
        if not matches(shown, done.stdout):
            changes = difflib.unified_diff(shown.splitlines(True), done.stdout.splitlines(True), "shown", "printed")
            raise Failure(f"`{command}` prints something else\n{''.join(changes)}")
        # Status 1 is for errors in the input, and the page must be showing one.
        if done.returncode > 1 or done.returncode < 0 or (done.returncode == 1 and shown.strip() in ["", "..."]):
            raise Failure(f"`{command}` ends with status {done.returncode}\n{done.stdout}")


def check_page(page: Path, build: Path) -> tuple[bool, str]:
    name = os.path.relpath(page)
    with tempfile.TemporaryDirectory(prefix="ag-docs-") as folder:
        reader = Reader(Path(folder), build)
        line = 1
        try:
            for block in blocks_of(page.read_text(encoding="utf-8")):
                line = block.line
                reader.follow(block)
            reader.finish()
        except (Failure, OSError) as failure:
            return False, f"{name}:{line}: error: {failure}\n"
    return True, f"{name}: {reader.examples} passed\n" if reader.examples else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="the default is all of them")
    parser.add_argument("--build", type=Path, default=ROOT / os.environ.get("BUILD_DIR", "build"))
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    pages = arguments.pages or [page for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
                                if page.name not in CHECKED_BY_TESTS]

    with tempfile.TemporaryDirectory(prefix="ag-install-") as prefix, ThreadPoolExecutor(os.cpu_count()) as pool:
        # The tutorial's CMake project needs an installed ag.
        subprocess.run(["cmake", "--install", build, "--prefix", prefix], stdout=subprocess.DEVNULL, check=True)
        os.environ["CMAKE_PREFIX_PATH"] = prefix
        os.environ["PATH"] = f"{build / 'bin'}{os.pathsep}{os.environ['PATH']}"
        results = list(pool.map(lambda page: check_page(page, build), pages))
    sys.stdout.write("".join(report for _, report in results))
    return 0 if all(passed for passed, _ in results) else 1


if __name__ == "__main__":
    sys.exit(main())
