#!/usr/bin/env python3
"""Times the checkers beside the flex + bison baselines, and agc. Run it through scripts/bench.sh, which builds them."""
import argparse
import contextlib
import itertools
import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import editor
import programs
import project
import real_code
from dialects import DIALECTS
from measure import Command, cpu_seconds, peak_megabytes, wall_seconds

ROOT = programs.BENCH.parent
BASELINES = ["crux", "tiger"]
UNITS = {"KB": 10**3, "MB": 10**6}


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def in_bytes(size: str) -> int:
    return int(size[:-2]) * UNITS[size[-2:]]


def least(rounds: list[list[float]]) -> list[float]:
    return [min(column) for column in zip(*rounds)]


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.bin: Path = options.build.resolve() / "bin"
        self.folder: Path = options.build.resolve() / "bench"
        self.folder.mkdir(exist_ok=True)
        self.runs = range(options.runs)

    def program(self, language: str, shape: str, size: str) -> Path:
        return programs.write(language, shape, in_bytes(size), self.folder)

    def inputs(self) -> Iterator[tuple[str, str, str]]:
        every = itertools.product(self.options.languages, self.options.shapes, self.options.sizes)
        return (each for each in every if programs.has_shape(*each[:2]))

    def checker(self, language: str) -> Path:
        return self.bin / f"{language}-check"

    def baseline(self, language: str) -> Path:
        source = programs.BENCH / "baselines" / f"{language}-flex-bison"
        subprocess.run(["make", "-s", "-C", source, f"O={self.folder / language}"], check=True)
        return self.folder / language / source.name

    def checkers(self) -> None:
        table("Checkers", "Language", "Shape", "Size", "CPU time", "MB/s", "Memory beyond the input", "Baseline",
              "Its memory", "Speed-up")
        for language, shape, size in self.inputs():
            rivals = [self.checker(language)] + ([self.baseline(language)] if language in BASELINES else [])
            file = self.program(language, shape, size)
            commands: list[Command] = [[rival, file] for rival in rivals]
            row(language, shape, size, *self.side_by_side(commands, file, shape))
            if shape == "errors":
                commands[0] += ["--max-errors", "0"]
                row(language, "errors, all shown", size, *self.side_by_side(commands, file, shape))

    def side_by_side(self, rivals: list[Command], file: Path, shape: str) -> list[str]:
        try:
            rounds = [[cpu_seconds(rival, int(shape == "errors")) for rival in rivals] for _ in self.runs]
        except subprocess.CalledProcessError as failure:
            return [f"{failure.cmd[0].name} exits with {failure.returncode}"] + [""] * 5
        ours, *others = least(rounds)
        megabytes = file.stat().st_size / 1e6
        memory = [peak_megabytes(rival) for rival in rivals]
        cells = [milliseconds(ours), f"{megabytes / ours:.0f}", f"{memory[0] - megabytes:.0f} MB"]
        if not others:
            return cells + [""] * 3
        return cells + [milliseconds(others[0]), f"{memory[1]:.0f} MB", f"{others[0] / ours:.2f}x"]

    def real(self) -> None:
        table("Real code, on one thread", "Language", "Input", "Size", "CPU time", "Peak memory", "Peer", "Its time",
              "Its memory", "Speed-up")
        for language in self.options.real:
            folder = (self.options.real_folder or self.options.build / "real") / language
            code = real_code.LANGUAGES[language]
            for race in code.races(real_code.gather(language, folder)):
                checker: Command = [self.checker(language), "-j", "1", *code.options, *race.files]
                rivals: list[Command] = [checker, [*race.peer, *race.files]]
                with contextlib.chdir(folder):
                    size = sum(map(os.path.getsize, race.files))
                    ours, theirs = least([[cpu_seconds(rival) for rival in rivals] for _ in self.runs])
                    memory = [f"{peak_megabytes(rival):.1f} MB" for rival in rivals]
                peer = next(word for word in race.peer if word != "env" and "=" not in word)
                row(language, race.name, f"{size / 1e6:.1f} MB", milliseconds(ours), memory[0], peer,
                    milliseconds(theirs), memory[1], f"{theirs / ours:.2f}x")

    def project(self) -> None:
        folder = (self.options.real_folder or self.options.build / "real") / "proto"
        files = real_code.gather("proto", folder)
        checker: Command = [self.checker("proto"), *real_code.PROTO_FOLDERS]
        with contextlib.chdir(folder):
            table("Google's APIs in one run: wall time", "One thread", "Two", "Ratio")
            one, two = least([[wall_seconds([*checker, "-j", jobs, *files]) for jobs in "12"] for _ in self.runs])
            row(milliseconds(one), milliseconds(two), f"{two / one:.2f}")
            table("The language server with all those files open: median / worst", *project.ACTIONS)
            row(*(f"{statistics.median(each):.1f} / {max(each):.1f} ms" for each in project.latencies(checker, files)))

    def scaling(self) -> None:
        table("Each interface, and its growth from a tenth of the size", "Language", "Shape", "Size", "Checker",
              "Its memory", "Library", "With the tree", "`agc run`", "Opening in an editor", "A breaking edit")
        for language, shape, size in self.inputs():
            files = [self.program(language, shape, each) for each in (f"{in_bytes(size) // 10_000}KB", size)]
            # Programs come out only about as large as they are asked for.
            tenfold = 10 * files[0].stat().st_size / files[1].stat().st_size
            small, large = (least([self.costs(language, shape, file) for _ in self.runs]) for file in files)
            figures = [f"{cost:.0f} MB" if column == 1 else milliseconds(cost) for column, cost in enumerate(large)]
            row(language, shape, size,
                *(f"{figure} ({tenfold * all_ / tenth:.0f}x)" for figure, tenth, all_ in zip(figures, small, large)))

    def costs(self, language: str, shape: str, file: Path) -> list[float]:
        """The columns of `scaling`, in CPU seconds and MB."""
        status = int(shape == "errors")
        checker: Command = [self.checker(language), file]
        library = subprocess.run([self.bin / "bench-library", language, file], stdout=subprocess.PIPE, check=False)
        assert library.returncode == status, file
        return [cpu_seconds(checker, status), peak_megabytes(checker), *map(float, library.stdout.split()[1:]),
                cpu_seconds([self.bin / "agc", "run", ROOT / "spec" / f"{language}.ag", file], status),
                *(each / 1000 for each in editor.open_and_break(checker[:1], file))]

    def library(self) -> None:
        table("The library", "Language", "Size", "CPU time", "Million tokens a second", "With the tree")
        cases = list(itertools.product(self.options.languages, self.options.sizes))
        commands: list[Command] = [[self.bin / "bench-library", language, self.program(language, "plain", size)]
                                   for language, size in cases]
        # The languages take turns, so that a slow spell of the machine does not fall on one of them.
        rounds = [[list(map(float, subprocess.check_output(each).split())) for each in commands] for _ in self.runs]
        for (language, size), results in zip(cases, zip(*rounds)):
            tokens, alone, with_tree = least(list(results))
            row(language, size, milliseconds(alone), f"{tokens / alone / 1e6:.1f}", milliseconds(with_tree))

    def editor(self) -> None:
        def measure(language: str, program: Path, *options: str) -> None:
            times = editor.latencies([self.checker(language), *options], program)
            row(language, len(program.read_text().splitlines()),
                *(f"{statistics.median(each):.0f} / {max(each):.0f} ms" for each in times))

        table("The language server: median / worst", "Language", "Lines", *editor.ACTIONS)
        for language in self.options.languages:
            lines = self.program(language, "plain", "1MB").read_text().count("\n")
            measure(language, self.program(language, "plain", f"{1000 * editor.LINES // lines}KB"))
        for language in self.options.real:
            folder = (self.options.real_folder or self.options.build / "real") / language
            files = real_code.gather(language, folder)
            with contextlib.chdir(folder):
                program = editor.nearest_in_length(list(map(Path, files)))
                measure(language, program, *real_code.LANGUAGES[language].options)

    def generator(self) -> None:
        table("agc", "Spec", "`agc gen`", "Compiling at -O2", "Its memory", "`agc test`")
        with tempfile.TemporaryDirectory() as scratch:
            specs = Path(shutil.copytree(ROOT / "spec", f"{scratch}/spec"))
            (specs / "large.ag").write_text(programs.large_spec(300) + 'test "one" `do0 1;`;\n')
            for name in self.options.languages + ["large"]:
                row(name if name != "large" else "300 alternatives", *self.one_spec(specs / f"{name}.ag"))

    def one_spec(self, spec: Path) -> list[str]:
        agc = self.bin / "agc"
        generate = min(cpu_seconds([agc, "gen", spec, "-o", spec.parent]) for _ in self.runs)
        source = spec.with_suffix(".cpp")
        compile_: Command = ["c++", "-std=c++20", "-O2", f"-I{ROOT}/src", "-c", source, "-o", os.devnull]
        cells = [milliseconds(generate), f"{cpu_seconds(compile_):.1f} s", f"{peak_megabytes(compile_):.0f} MB"]
        return cells + [f"{min(wall_seconds([agc, 'test', spec]) for _ in self.runs):.2f} s"]


def main() -> None:
    parts = ["checkers", "real", "project", "scaling", "library", "editor", "generator"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts[:1], help="what to time")
    parser.add_argument("--languages", nargs="+", choices=DIALECTS, default=BASELINES, help="which to time")
    parser.add_argument("--real", nargs="*", choices=real_code.LANGUAGES, default=list(real_code.LANGUAGES),
                        help="the languages with real code, which `real` and `editor` fetch")
    parser.add_argument("--real-folder", type=Path, help="holds a folder of real code for each; else BUILD/real")
    parser.add_argument("--shapes", nargs="+", choices=programs.SHAPES, default=programs.SHAPES[:3], help="of programs")
    parser.add_argument("--sizes", nargs="+", default=["20MB"], help="in KB or MB")
    parser.add_argument("--runs", type=int, default=7, help="the best is kept")
    parser.add_argument("--all", action="store_true", help="every part, language and shape, at 1KB, 1MB and 50MB")
    if parser.parse_args().all:
        parser.set_defaults(parts=parts, languages=list(DIALECTS), shapes=programs.SHAPES, sizes=["1KB", "1MB", "50MB"])
    benchmark = Benchmark(parser.parse_args())
    for part in benchmark.options.parts:
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
