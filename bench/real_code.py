"""For each language with real code in workloads/real.py: who judges it, and whom its checker is timed against."""
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Race(NamedTuple):
    """Both commands run in the gathered folder."""
    name: str
    files: list[str]
    peer: list[str]  # The files go after it.


class RealCode(NamedTuple):
    lexemes: str  # A regular expression. What its group `token` matches may be mutated, and the rest is passed over.
    judge: list[str]  # With a file after it, this exits with 0 for a right program.
    races: Callable[[list[str]], list[Race]]  # From the gathered files.
    options: tuple[str, ...] = ()  # For the checker.


PROTO_FOLDERS = ("-I", ".", "-I", "/usr/include")
PROTOC = ["protoc", *PROTO_FOLDERS, "-o", "descriptors.pb"]

LANGUAGES = {
    "c": RealCode(
        lexemes=r"""(?m)^\s*\#.*|(?P<token>(u8|[LuU])?("(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*')|\.?\d([eEpP][-+]|[\w.])*"""
                r"""|\w+|\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S)""",
        # After a first error, gcc 12 can take minutes or never finish.
        judge=["gcc", "-std=c11", "-pedantic-errors", "-fsyntax-only", "-Wfatal-errors"],
        races=lambda _: [Race(name, [f"tcc/{name}.i"], ["tcc", "-o", "tcc.o", "-c"])
                         for name in ("sqlite3", "duktape")]),
    "python": RealCode(
        lexemes=r"""(?s)\#[^\n]*|(?P<token>[rRbBuUfF]{0,2}(?P<quote>"{3}|'{3}|["'])(\\.|[^\\])*?(?P=quote)"""
                r"""|\.?\d([eE][-+]|[\w.])*|[\w\x80-\xff]+|\.\.\.|->|(\*\*|//|<<|>>)=?|[-+*/%@&|^<>=!:]=|\S)""",
        judge=[sys.executable, "-I", "-S", "-c", "import sys; compile(open(sys.argv[1], 'rb').read(), 'f', 'exec')"],
        races=lambda files: [Race("CPython's library, Django and SymPy", files, [
            "env", "RAYON_NUM_THREADS=1", "ruff", "check", "--no-cache", "--isolated", "--exit-zero", "--quiet",
            "--target-version", "py311", "--select",
            "F404,F406,F407,F622,F701,F702,F704,F706,F707,PLE0115,PLE0117,PLE0118,PLE1132,PLE1142,PLE1700"])]),
    "proto": RealCode(
        lexemes=r"""(?s)//[^\n]*|/\*.*?\*/|(?P<token>"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|\d[\w.]*|\w+|\S)""",
        judge=PROTOC,
        races=lambda files: [Race("Google's APIs", files, PROTOC)],
        options=PROTO_FOLDERS),
}


def gather(language: str, folder: Path) -> list[str]:
    """The files, relative to the folder. They are fetched unless they are there."""
    listing = folder / "files.txt"
    if not listing.exists():
        subprocess.run([sys.executable, Path(__file__).parent / "workloads" / "real.py", language, folder], check=True)
    return listing.read_text().splitlines()
