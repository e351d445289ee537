"""What the generators of MiniJava and ML programs share: seeded choices, planted faults and the command line."""
import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Seeded choices. It counts the places where a rule could be broken, and breaks it at `planted`, if given."""

    def __init__(self, seed: int, planted: tuple[str, int] | None = None) -> None:
        self.rng = random.Random(seed)
        self.planted = planted
        self.places: Counter[str] = Counter()

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self.rng.random() * len(items))]

    def between(self, least: int, most: int) -> int:
        return self.pick(range(least, most + 1))

    def fault(self, kind: str) -> bool:
        self.places[kind] += 1
        return self.planted == (kind, self.places[kind])


# Yields a program piece by piece, without end. Any number of pieces make a whole program.
Pieces = Callable[[Dice], Iterator[str]]


def program(pieces: Pieces, dice: Dice, size: int) -> str:
    chosen = []
    for piece in pieces(dice):
        chosen.append(piece)
        size -= len(piece)
        if size <= 0:
            break
    return "".join(chosen)


def with_and_without_fault(pieces: Pieces, seed: int, size: int) -> tuple[str, str, str]:
    """A well-typed program, one that is the same up to its fault, and the fault's kind. A fault may prove harmless."""
    dice = Dice(seed)
    sound = program(pieces, dice, size)
    kinds = sorted(dice.places)
    # Rare kinds get their turn, and common ones, which have more variety, somewhat more.
    kind = dice.rng.choices(kinds, [dice.places[kind] ** 0.4 for kind in kinds])[0]
    return sound, program(pieces, Dice(seed, (kind, dice.between(1, dice.places[kind]))), size), kind


def main(pieces: Pieces, description: str) -> None:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("--bytes", type=int, required=True, help="approximate output size")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    sys.stdout.write(program(pieces, Dice(arguments.seed), arguments.bytes))
