"""MiniJava classes that try flow analysis, constants and the library. They are for differential runs."""
from collections.abc import Iterator
from typing import NamedTuple

import minijava
from generation import Dice

LOCALS = ("a", "b", "c", "d")
NOBODY: frozenset[str] = frozenset()
CONSTANTS = {
    True: ("true", "(1 < 2)", "!false", "(2147483647 + 1 < 0)", '("a" + 1 == "a1")', "(-7 / 2 == -3)",
           "((boolean) true)", "(false || 7 % -2 >= 1)", "(true != false)"),
    False: ("false", "(2 * 3 <= 5)", "!(1 == 1)", '("\\t" != "\t")', "(true && 1 - 2 > 0)", "(-(-2147483648) > 0)"),
}
LOOKALIKES = ("(1 / 0 == 0)", '((Object) "a" == "a")', "(n < 3)", "(null == null)")


class Condition(NamedTuple):
    """With the locals that may be unassigned after it."""
    text: str
    if_true: frozenset[str]
    if_false: frozenset[str]


class Method:
    """Each function takes the locals that may be unassigned, and gives them as they are after its code."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def number(self, unset: frozenset[str]) -> tuple[str, frozenset[str]]:
        dice = self.dice
        if unset and dice.fault("unassigned local"):
            return dice.pick(sorted(unset)), unset
        if dice.chance(0.3):
            text, unset = self.assignment(unset)
            return f"({text})", unset
        return dice.pick([name for name in LOCALS if name not in unset] or ["n"]), unset

    def assignment(self, unset: frozenset[str]) -> tuple[str, frozenset[str]]:
        name = self.dice.pick(LOCALS)
        value, unset = self.number(unset)
        return f"{name if self.dice.chance(0.9) else f'({name})'} =\n{value}", unset - {name}

    def condition(self, unset: frozenset[str], depth: int) -> Condition:
        dice = self.dice
        if depth == 0 or dice.chance(0.3):
            if dice.chance(0.25):
                value = dice.chance(0.5)
                return Condition(dice.pick(CONSTANTS[value]), unset if value else NOBODY, NOBODY if value else unset)
            text, unset = self.number(unset)
            return Condition(f"({text} > 0)" if dice.chance(0.8) else f"({text} > 0 == {dice.pick(LOOKALIKES)})",
                             unset, unset)
        left = self.condition(unset, depth - 1)
        if dice.chance(0.2):
            return Condition(f"!{left.text}", left.if_false, left.if_true)
        if dice.chance(0.5):
            right = self.condition(left.if_true, depth - 1)
            return Condition(f"({left.text} && {right.text})", right.if_true, left.if_false | right.if_false)
        right = self.condition(left.if_false, depth - 1)
        return Condition(f"({left.text} || {right.text})", left.if_true | right.if_true, right.if_false)

    def loop(self, unset: frozenset[str], depth: int) -> tuple[str, frozenset[str]]:
        dice = self.dice
        test = self.condition(unset, 1)
        text = f"{test.text} && {dice.pick(LOOKALIKES)}"
        if dice.fault("constant test"):
            text = dice.pick(CONSTANTS[dice.chance(0.5)])
        body, after = self.block(test.if_true, depth - 1)
        if dice.chance(0.5):
            return f"while ({text}) {body}", test.if_true | test.if_false
        return f"for (; {text}; {self.assignment(after)[0]}) {body}", test.if_true | test.if_false

    def statement(self, unset: frozenset[str], depth: int) -> tuple[str, frozenset[str]]:
        dice = self.dice
        if depth == 0 or dice.chance(0.4):
            text, unset = self.assignment(unset)
            return text + ";", unset
        if dice.chance(0.3):
            return self.loop(unset, depth)
        test = self.condition(unset, 2)
        first, after = self.block(test.if_true, depth - 1)
        if dice.chance(0.2):
            first, after = dice.pick(("return;", f"while ({dice.pick(CONSTANTS[True])}) {{}}")), NOBODY
        if dice.chance(0.5):
            return f"if ({test.text}) {first}", after | test.if_false
        second, otherwise = self.block(test.if_false, depth - 1)
        return f"if ({test.text}) {first} else {second}", after | otherwise

    def block(self, unset: frozenset[str], depth: int) -> tuple[str, frozenset[str]]:
        lines = []
        for _ in range(self.dice.between(1, 3)):
            text, unset = self.statement(unset, depth)
            lines.append(text)
        return "\n".join(["{", *lines, "}"]), unset


def flow_class(dice: Dice) -> str:
    def either(kind: str, sound: tuple[str, ...], faulty: tuple[str, ...]) -> str:
        return dice.pick(faulty if dice.fault(kind) else sound)

    body, _ = Method(dice).block(frozenset(LOCALS), 3)
    return "\n".join([
        "class Flow {",
        "int early = 1;",
        "int middle = " + either("forward field", ("early", "this.late", "shared", "(late = 2)", "((middle) = 1)"),
                                 ("late", "middle", "late++", "(late = late)", "rows[0].length")) + ";",
        "int late, rows[][] = {{1}};",
        "static int first = " + either("forward field", ("Flow.shared", "(shared = 1)"), ("shared", "first")) + ";",
        "static int shared;",
        "Flow() { this(1); }",
        "Flow(int n) { " + either("constructor cycle", ("super();", "this(null);"), ("this();", "this(n);")) + " }",
        "Flow(String names[]) {}",
        either("method of Object", ("public int[] clone() { return null; }", "public void finalize() {}",
                                    "void wait(int n) {}", "int clone(int n) { return n; }"),
               ("Object clone() { return null; }", "public int clone() { return 0; }", "private void notify() {}",
                "public static void finalize() {}", "public void wait() {}", "int getClass() { return 0; }")),
        "void library() { " + either("library", ("Set s = new HashSet();", "System.out.println((Object) null);"),
                                     ("Set s = new Set();", "System.out.print(null);", "System.out = null;",
                                      "System.out.println((null));")) + " }",
        "void run(int n) {",
        f"int {', '.join(LOCALS)};",
        "int own = " + either("own initialiser", ("(own = 1) + own", "n"), ("own + 1",)) + ";",
        body,
        "n = 0;",
        "}",
        "}",
        "class Other extends " + either("library", ("Flow",), ("Set",)) + " {}",
        "",
    ])


def pieces(dice: Dice) -> Iterator[str]:
    """Half the programs are one of these classes, and the others are of the ordinary kind."""
    if dice.chance(0.5):
        yield "import java.util.*;\n" + flow_class(dice)
    yield from minijava.pieces(dice)
