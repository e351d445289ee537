"""Writes a program of a language in a shape and about a size. All are well-typed but those with `errors`."""
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from dialects import DIALECTS, Dialect, Nest

BENCH = Path(__file__).resolve().parent
SHAPES = ["plain", "unindented", "long-names", "one-line", "comments", "names", "deep", "wide", "errors"]
WIDTH = 2000
PREFIX = "aNameWithAVeryLongPrefix"
REMARK = "the quick brown fox checks each type twice, and then jumps over the lazy parser"


def has_shape(language: str, shape: str) -> bool:
    return not (DIALECTS[language].has_layout and shape in ("unindented", "one-line"))


def numbered(phrase: str, number: int) -> str:
    return re.sub(r"(?<=\w)#", str(number), phrase)


def repeated(dialect: Dialect, size: int, piece: Callable[[int], str]) -> str:
    pieces: list[str] = []
    while size > 0:
        pieces.append(piece(len(pieces)))
        size -= len(pieces[-1])
    return dialect.head + "".join(pieces) + dialect.tail


def nested(dialect: Dialect, size: int, nest: Nest, most: int) -> str:
    count = min(most, size // len(nest.opening))
    inside = "".join(numbered(nest.opening, level) for level in range(count)) + nest.core + nest.closing * count
    return repeated(dialect, size, lambda n: numbered(nest.before, n) + inside + numbered(nest.after, n))


def with_long_names(language: str, text: str) -> str:
    """Gives every name that the spec does not mention the same long prefix."""
    names = [language, "minijava"] if language == "carray" else [language]
    specs = [BENCH.parent / "spec" / f"{name}.ag" for name in names]
    rules = re.sub(r"(?m)(^| )// .*", "", "".join(spec.read_text() for spec in specs))
    fixed = re.findall(r"""'\w+'|"\w+"|builtin [\w, ]+|prelude "[^"]*""", rules)
    kept = set(re.findall(r"\w+", " ".join(fixed)))
    return re.sub(r"(?<![\\\w])[A-Za-z]\w*", lambda word: word[0] if word[0] in kept else PREFIX + word[0], text)


def on_one_line(dialect: Dialect, text: str) -> str:
    if dialect.comment.startswith("//") or dialect is DIALECTS["minijava"]:
        text = re.sub(r"//.*", "", text)
    return re.sub(r"\s*\n\s*", " ", text)


def plain(language: str, size: int) -> str:
    dialect = DIALECTS[language]
    if not dialect.workload:
        return repeated(dialect, size, lambda n: numbered(dialect.routine, n))
    script = BENCH / "workloads" / f"{dialect.workload}.py"
    return subprocess.check_output([sys.executable, script, "--bytes", str(size)], text=True)


def write(language: str, shape: str, size: int, folder: Path) -> Path:
    """The file is kept in the folder for later runs."""
    path = folder / f"{language}-{shape}-{size}"
    if path.exists():
        return path
    dialect = DIALECTS[language]

    def base(share: float = 1) -> str:
        return write(language, "plain", int(size * share), folder).read_text()

    makers: dict[str, Callable[[], str]] = {
        "plain": lambda: plain(language, size),
        "unindented": lambda: re.sub(r"(?m)^ +", "", base()),
        "long-names": lambda: with_long_names(language, base(0.4)),
        "one-line": lambda: on_one_line(dialect, base()),
        "comments": lambda: base(0.1).replace("\n", "\n" + (dialect.comment.format(REMARK) + "\n") * 4),
        "names": lambda: repeated(dialect, size, lambda n: numbered(dialect.name, n)),
        "deep": lambda: nested(dialect, size, dialect.deep, dialect.depth),
        "wide": lambda: nested(dialect, size, dialect.wide, WIDTH),
        "errors": lambda: repeated(dialect, size, lambda n: numbered(dialect.error, n)),
    }
    unfinished = path.with_suffix(".part")
    unfinished.write_text(makers[shape]())
    return unfinished.rename(path)


def large_spec(alternatives: int) -> str:
    """A spec with that many statements and expressions, each with a rule."""
    half = range(alternatives // 2)
    statements = "\n  | ".join(f"'do{n}' E ';' {{ require E.type == int else \"not {{E.type}}\" at E; }}" for n in half)
    calls = "\n  | ".join(f"'f{n}' '(' E1 ')' {{ E.type = E1.type == int ? bool : typeError; }}" for n in half)
    return ("language large; token n = /[0-9]+/; skip /\\s+/; type int, bool; syn type: Type;\n"
            f"Program : S* ;\nS : {statements} ;\nE : n {{ E.type = int; }}\n  | {calls} ;\n")
