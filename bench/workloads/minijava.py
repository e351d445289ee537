#!/usr/bin/env python3
"""Write a well-typed MiniJava program of about N bytes to standard output.

    minijava.py --bytes N --seed S > Out.java

The program is a run of modules, each a few classes that extend and use each other, in any order.
"""
import itertools
from collections.abc import Iterator

from generation import Dice, main
from minijava_classes import FIELDS, Class, Member, Module
from minijava_expressions import Expressions

LOCALS = "i j k n row index sum left right value result other current found key step".split() + FIELDS[:3]
REMARKS = ("// Keep it within its bounds.", "// This may be empty here.", "/* The common case comes first. */")
MAX_NESTING = 3


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class Body(Expressions):
    """Writes the declaration of one member, a statement to a line."""

    def __init__(self, module: Module, member: Member) -> None:
        super().__init__(module, member)
        self.member = member
        self.result = "void" if member.name == member.owner else member.type

    def new_name(self) -> str:
        if self.locals and self.dice.fault("local declared twice"):
            return self.dice.pick(list(self.locals))
        name = self.dice.pick(LOCALS)
        while name in self.locals:
            name += str(self.dice.between(1, 9))
        return name

    def declaration(self, type_: str) -> str:
        name = self.new_name()
        # The new local hides a field in its own initialiser, where it has no value yet.
        self.locals[name] = "void"
        text = f"{self.type_name(type_)} {name} = {self.initialiser(type_, 2)}"
        self.locals[name] = type_
        return text

    def action(self) -> str:
        dice = self.dice
        if dice.fault("not a statement"):
            return f"({self.value('int', 1).text})"
        code = None
        if dice.chance(0.6):
            code = self.assignment(dice.pick([*self.locals.values(), self.module.some_type()]), 2)
        if code is None and dice.chance(0.85):
            code = self.use(dice.pick([each for each in self.module.members if each.params is not None]), 1)
        return code.text if code else f"System.out.println({self.exactly(dice.pick(('int', 'String')), 2).text})"

    def loop_condition(self, counter: str) -> str:
        """It is never a constant expression, which javac would evaluate."""
        if self.dice.fault("constant loop"):
            return self.dice.pick(("true", "false", "(true)"))
        return f"{counter} < ({self.value('int', 1).text})"

    def statement(self, nesting: int) -> list[str]:
        dice = self.dice
        roll = dice.rng.random() * (1.0 if nesting < MAX_NESTING else 0.75)
        if dice.fault("unreachable"):
            return [self.return_statement()]
        if roll < 0.04:
            return [dice.pick(REMARKS)]
        if roll < 0.25:
            return [self.declaration(self.module.some_type()) + ";"]
        if roll < 0.75:
            return [self.action() + (");" if dice.fault("stray bracket") else ";")]
        if roll < 0.88:
            lines = [f"if ({self.value('boolean', 2).text}) {{", *self.block(nesting + 1, dice.chance(0.2))]
            return lines + (["} else {", *self.block(nesting + 1, False), "}"] if dice.chance(0.4) else ["}"])
        return self.loop(nesting)

    def loop(self, nesting: int) -> list[str]:
        outer = dict(self.locals)
        setup = self.declaration("int")
        counter = setup.split()[1]
        condition = self.loop_condition(counter)
        body = self.block(nesting + 1, False)
        if self.dice.chance(0.3):
            return [setup + ";", f"while ({condition}) {{", *body, "}"]
        self.leave(outer)
        return [f"for ({setup}; {condition}; {counter}++) {{", *body, "}"]

    def leave(self, outer: dict[str, str]) -> None:
        if self.locals == outer or not self.dice.fault("out of scope"):
            self.locals = outer

    def return_statement(self) -> str:
        if (self.result == "void") != self.dice.fault("return"):
            return "return;"
        return f"return {self.value(self.result.replace('void', 'int'), 2).text};"

    def block(self, nesting: int, returns: bool) -> list[str]:
        dice = self.dice
        outer = dict(self.locals)
        lines = [line for _ in range(dice.between(1, 3 if nesting else 6)) for line in self.statement(nesting)]
        if returns and nesting < MAX_NESTING and dice.chance(0.15):
            lines += [f"if ({self.value('boolean', 1).text}) {{", *self.block(nesting + 1, True),
                      "} else {", *self.block(nesting + 1, True), "}"]
        elif returns and nesting < MAX_NESTING and dice.chance(0.03):
            lines += [dice.pick(("while (true) {", "for (;;) {")), *self.block(nesting + 1, False), "}"]
        elif returns and not dice.fault("missing return"):
            lines.append(self.return_statement())
        self.leave(outer)
        return indented(lines)

    def formals(self) -> str:
        formals = []
        for type_ in self.member.params or ():
            name = self.new_name()
            self.locals[name] = type_
            formals.append(f"{self.type_name(type_)} {name}")
        return "(" + ", ".join(formals) + ")"

    def delegation(self, class_: Class) -> list[str]:
        parent = self.module.classes[class_.parent or "Object"]
        self.static = True
        if self.member != class_.constructors[0] and self.dice.chance(0.4):
            lines = [f"this{self.arguments(class_.constructors[0], class_.constructors, 1)};"]
        elif parent.constructors and not self.dice.fault("implicit super"):
            lines = [f"super{self.constructor_arguments(parent.name, 1)};"]
        else:
            lines = []
        self.static = False
        return indented(lines)

    def write(self, class_: Class) -> list[str]:
        member = self.member
        if member.name == class_.name:
            return ["", f"{member.access}{member.name}{self.formals()} {{", *self.delegation(class_),
                    *self.block(1, False), "}"]
        head = f"{member.modifiers()}{self.type_name(member.type)} {member.name}"
        if member.params is None:
            return [head + (f" = {self.initialiser(member.type, 1)};" if self.dice.chance(0.3) else ";")]
        return ["", f"{head}{self.formals()} {{", *self.block(0, member.type != "void"), "}"]


def write_class(module: Module, class_: Class) -> str:
    dice = module.dice
    members = sorted(class_.constructors + class_.members, key=lambda each: each.params is not None)
    if dice.fault("member declared twice"):
        members.append(dice.pick(members))
    parent = module.some_subtype(class_.name) if dice.fault("cycle") else class_.parent
    header = f"class {class_.name} {{" if parent == "Object" else f"class {class_.name} extends {parent} {{"
    lines = [line for member in members for line in indented(Body(module, member).write(class_))]
    twin = f"class {class_.name} {{}}\n" if dice.fault("class declared twice") else ""
    return "\n".join([header, *map(str.rstrip, lines), "}", twin, ""])


def pieces(dice: Dice) -> Iterator[str]:
    for serial in itertools.count(1):
        module = Module(dice, serial)
        order = dice.rng.sample(module.names, len(module.names))
        yield "".join(write_class(module, module.classes[name]) for name in order)


if __name__ == "__main__":
    main(pieces, __doc__)
