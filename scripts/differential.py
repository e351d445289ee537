#!/usr/bin/env python3
"""Hold a checker against its language's own compiler on seeded random programs.

    differential.py minijava build/bin/minijava-check
    differential.py ml build/bin/ml-check

Each seed gives a well-typed program and one with a single fault. Both sides must give the same verdict, and besides
the same first line of error (javac) or the same types (ocamlc). Programs on which they differ are kept.
"""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bench" / "workloads"))
import generation  # noqa: E402
import minijava_flow  # noqa: E402
import ml  # noqa: E402


class Outcome(NamedTuple):
    verdict: str  # ok, syntax or type
    detail: str = ""


Report = dict[str, Any]
CHECKER_SECONDS = 5


def run(*command: str | Path, seconds: int | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=seconds)


def verdict_of(report: Report) -> str:
    codes = {each["code"] for each in report["diagnostics"]}
    return "syntax" if "syntax" in codes else "type" if codes else "ok"


# MiniJava.

def javac_errors(files: list[Path], last_stage: str) -> dict[Path, str]:
    """Where the earliest error is, for each file that has one."""
    done = run("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-nowarn", "-XDrawDiagnostics",
               "-Xmaxerrs", "1000000", f"-XDshould-stop.ifNoError={last_stage}", "-XDshould-stop.ifError=" + last_stage,
               *files)
    errors = re.findall(r"^(\S+\.java):(\d+):\d+: compiler\.err\.([\w.]+)", done.stderr, re.MULTILINE)
    if done.returncode != (1 if errors else 0):
        sys.exit(f"javac failed:\n{done.stderr}")
    # An unknown parameter type makes javac find calls ambiguous that are not.
    unresolved = {name for name, _, key in errors if key.startswith("cant.resolve")}
    errors = [(name, line, key) for name, line, key in errors if key != "ref.ambiguous" or name not in unresolved]
    places = {name: f"line {line}" for name, line, _ in sorted(errors, key=lambda error: -int(error[1]))}
    # javac blames whichever class or constructor of a cycle it happens to meet first.
    places |= {name: "cycle" for name, _, key in errors if key in ("cyclic.inheritance", "recursive.ctor.invocation")}
    return {files[0].with_name(name): place for name, place in places.items()}


def ask_javac(files: list[Path]) -> list[Outcome]:
    """One JVM takes all the files, each in a package of its own."""
    with tempfile.TemporaryDirectory() as folder:
        outcomes = {Path(folder, file.name): Outcome("ok") for file in files}
        for index, (file, copy) in enumerate(zip(files, outcomes)):
            copy.write_text(f"package p{index}; {file.read_text()}")
        for stage, verdict in (("PARSE", "syntax"), ("FLOW", "type")):
            # One file's errors can cut short the checking of others, so the rest go again until they are clean.
            while rest := [copy for copy, outcome in outcomes.items() if outcome.verdict == "ok"]:
                errors = javac_errors(rest, stage)
                if not errors:
                    break
                outcomes |= {copy: Outcome(verdict, place) for copy, place in errors.items()}
    return list(outcomes.values())


def first_error_line(report: Report) -> Outcome:
    verdict = verdict_of(report)
    if any(each["code"] == "cycle" for each in report["diagnostics"]):
        return Outcome(verdict, "cycle")
    lines = [each["startLine"] for each in report["diagnostics"] if verdict == "type" or each["code"] == "syntax"]
    return Outcome(verdict, f"line {lines[0]}" if lines else "")


# ML.

def ask_ocamlc(files: list[Path]) -> list[Outcome]:
    outcomes = []
    for file in files:
        done = run("ocamlc", "-w", "-a", "-i", file)
        if done.returncode == 0:
            outcomes.append(Outcome("ok", " ".join(done.stdout.split())))
        else:
            outcomes.append(Outcome("syntax" if "Syntax error" in done.stderr else "type"))
    return outcomes


def top_level_types(report: Report) -> Outcome:
    if report["diagnostics"]:
        return Outcome(verdict_of(report))
    # The generator gives only its top-level names an underscore.
    return Outcome("ok", " ".join(f"val {each['name']} : {each['attributes']['type']}"
                                  for each in report["symbols"] if "_" in each["name"]))


class Language(NamedTuple):
    pieces: generation.Pieces
    size: int
    suffix: str
    ask_compiler: Callable[[list[Path]], list[Outcome]]
    read_report: Callable[[Report], Outcome]
    options: tuple[str, ...] = ()


LANGUAGES = {
    "minijava": Language(minijava_flow.pieces, 1, ".java", ask_javac, first_error_line),
    "ml": Language(partial(ml.pieces, weak=True), 1500, ".ml", ask_ocamlc, top_level_types, ("--symbols",)),
}


def ask_checker(language: Language, checker: Path, file: Path) -> Outcome:
    try:
        done = run(checker, "--format", "json", *language.options, file, seconds=CHECKER_SECONDS)
    except subprocess.TimeoutExpired:
        return Outcome("timeout")
    if done.returncode not in (0, 1):
        return Outcome(f"exit {done.returncode}", done.stderr)
    return language.read_report(json.loads(done.stdout))


def write_programs(language: Language, seeds: range, folder: Path) -> list[Path]:
    files = []
    for seed in seeds:
        sound, faulty, kind = generation.with_and_without_fault(language.pieces, seed, language.size)
        for name, text in (("sound", sound), (kind.replace(" ", "_"), faulty)):
            files.append(folder / f"{name}_{seed}{language.suffix}")
            files[-1].write_text(text)
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("checker", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="how many seeds")
    arguments = parser.parse_args()
    language = LANGUAGES[arguments.language]

    folder = Path(tempfile.mkdtemp(prefix="differential-"))
    files = write_programs(language, range(arguments.seed, arguments.seed + arguments.count), folder)
    agreed: Counter[str] = Counter()
    for file, theirs in zip(files, language.ask_compiler(files)):
        ours = ask_checker(language, arguments.checker.resolve(), file)
        sound = file.name.startswith("sound")
        if ours == theirs and (ours.verdict == "ok" or not sound):
            agreed[f"{'well-typed' if sound else 'with a fault'}: {ours.verdict}"] += 1
            file.unlink()
        else:
            print(f"{file}\n  compiler: {' '.join(theirs)}\n  checker:  {' '.join(ours)}")
    for group, count in sorted(agreed.items()):
        print(f"{count:6} {group}")
    print(f"{agreed.total()} of {len(files)} programs agree")
    if agreed.total() < len(files):
        return 1
    folder.rmdir()
    return 0


if __name__ == "__main__":
    sys.exit(main())
