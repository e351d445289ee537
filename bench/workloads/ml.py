#!/usr/bin/env python3
"""Write a well-typed ML program of about N bytes to standard output.

    ml.py --bytes N --seed S > out.ml

The program is a run of polymorphic and recursive functions, values and references that use the latest ones before them.
"""
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from generation import Dice, main

OPEN, ASSIGN, COMPARE, CONS, SUM, PRODUCT, APPLY, ATOM = range(8)
LOCALS = "x y n k acc item key rest step seed left right total pick test".split()
VERBS = "map fold merge scan count find split apply update sum filter walk".split()
NOUNS = "items pairs cells scores keys paths rows queue table steps".split()
RECENT = 12  # How many top-level bindings stay in use.


class Type(NamedTuple):
    name: str  # A variable's starts with a quote.
    parts: tuple["Type", ...] = ()

    def holds(self, name: str) -> bool:
        return self.name == name or any(part.holds(name) for part in self.parts)


class Binding(NamedTuple):
    name: str
    type: Type
    quantified: tuple[Type, ...] = ()


class Code(NamedTuple):
    text: str
    level: int = ATOM

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


INT, BOOL, UNIT = Type("int"), Type("bool"), Type("unit")


def curried(params: list[Type], result: Type) -> Type:
    return Type("->", (params[0], curried(params[1:], result))) if params else result


def matches(pattern: Type, wanted: Type, quantified: tuple[Type, ...], found: dict[Type, Type]) -> bool:
    if pattern in quantified:
        return found.setdefault(pattern, wanted) == wanted
    return pattern.name == wanted.name and all(
        matches(part, other, quantified, found) for part, other in zip(pattern.parts, wanted.parts))


def substitute(type_: Type, found: dict[Type, Type]) -> Type:
    return found.get(type_) or Type(type_.name, tuple(substitute(part, found) for part in type_.parts))


def infix(left: Code, operator: str, right: Code, level: int) -> Code:
    left_level, right_level = (level + 1, level) if level in (ASSIGN, CONS) else (level, level + 1)
    if right.text.startswith(("let ", "fun ", "if ", "match ")):
        return Code(f"{left.at(left_level)} {operator} {right.text}", OPEN)
    return Code(f"{left.at(left_level)} {operator} {right.at(right_level)}", level)


class Generator:
    """No `[]` is left with an open type, so that OCaml's relaxed value restriction never comes into play."""

    def __init__(self, dice: Dice, weak: bool) -> None:
        self.dice = dice
        self.weak = weak
        self.serial = itertools.count(1)
        self.globals: list[Binding] = []
        self.locals: list[Binding] = []

    def some_type(self, depth: int = 2) -> Type:
        dice = self.dice
        if depth > 0 and dice.chance(0.4):
            name, count = dice.pick((("list", 1), ("list", 1), ("ref", 1), ("*", 2), ("->", 2)))
            return Type(name, tuple(self.some_type(depth - 1) for _ in range(count)))
        # Only a variable that has a value in reach.
        variables = [each.type for each in self.locals if each.type.name.startswith("'")]
        return dice.pick([INT, INT, INT, BOOL, *variables, *variables])

    def bind(self, type_: Type, quantified: tuple[Type, ...] = ()) -> str:
        name = self.dice.pick(LOCALS)
        while any(each.name == name for each in self.locals):
            name += self.dice.pick("123'")
        self.locals.append(Binding(name, type_, quantified))
        return name

    def expression(self, wanted: Type, depth: int) -> Code:
        dice = self.dice
        if dice.fault("wrong type"):
            wanted = dice.pick([each for each in (self.some_type(), INT, UNIT) if each != wanted])
        roll = dice.rng.random() if depth > 0 else 1.0
        outer = len(self.locals)
        if roll < 0.08:
            test, yes, no = (self.expression(each, depth - 1).text for each in (BOOL, wanted, wanted))
            code = Code(f"if {test} then {yes} else {no}", OPEN)
        elif roll < 0.16:
            code = Code(f"{self.local_binding(depth - 1)} in {self.expression(wanted, depth - 1).text}", OPEN)
        elif roll < 0.20:
            code = self.match(wanted, depth - 1)
        elif roll < 0.24:
            code = self.selection(wanted, depth - 1)
        else:
            code = (self.use(wanted, depth) if dice.chance(0.7) else None) or self.construction(wanted, depth - 1)
        del self.locals[outer:]
        return code

    def use(self, wanted: Type, depth: int) -> Code | None:
        """A name, applied to as many arguments as give the wanted type."""
        ways = []
        for binding in self.locals * 2 + (self.globals if depth > 0 or not self.locals else []):
            type_ = binding.type
            params: list[Type] = []
            while True:
                found: dict[Type, Type] = {}
                if matches(type_, wanted, binding.quantified, found):
                    ways.append((binding, params, found))
                if type_.name != "->" or depth <= 0:
                    break
                params, type_ = [*params, type_.parts[0]], type_.parts[1]
        if not ways:
            return None
        binding, params, found = self.dice.pick(ways)
        for variable in binding.quantified:
            found.setdefault(variable, self.some_type(1))
        args = [self.expression(substitute(each, found), depth - 1).at(ATOM) for each in params]
        if self.dice.fault("applied to itself"):
            args.insert(0, binding.name)
        if args and self.dice.fault("missing argument"):
            args.pop(0)
        name = binding.name + ("_x" if self.dice.fault("unknown name") else "")
        return Code(" ".join([name, *args]), APPLY if args else ATOM)

    def construction(self, wanted: Type, depth: int) -> Code:
        dice = self.dice
        if wanted.name == "->":
            return Code(f"fun {self.bind(wanted.parts[0])} -> {self.expression(wanted.parts[1], depth).text}", OPEN)
        parts = [self.expression(each, depth) for each in wanted.parts]
        if wanted.name == "*":
            return Code(f"({parts[0].at(COMPARE)}, {parts[1].at(COMPARE)})")
        if wanted.name == "ref":
            return Code("ref " + parts[0].at(ATOM), APPLY)
        if wanted.name == "list":
            return infix(parts[0], "::", self.expression(wanted, depth) if depth > 0 else Code("[]"), CONS)
        if wanted.name.startswith("'"):
            return Code(dice.pick([each.name for each in self.locals if each.type == wanted]))
        if depth >= 0 and dice.chance(0.8):
            return self.operation(wanted, depth)
        return Code({INT: str(dice.between(0, 99)), BOOL: dice.pick(("true", "false")), UNIT: "()"}[wanted])

    def operation(self, wanted: Type, depth: int) -> Code:
        dice = self.dice
        if wanted == BOOL and dice.chance(0.15):
            return Code("not " + self.expression(BOOL, depth).at(ATOM), APPLY)
        right = INT if wanted == INT else self.some_type(1)
        left = Type("ref", (right,)) if wanted == UNIT else right
        operator, level = dice.pick({INT: (("+", SUM), ("-", SUM), ("*", PRODUCT)), UNIT: ((":=", ASSIGN),),
                                     BOOL: (("=", COMPARE), ("<", COMPARE))}[wanted])
        operator += " then" if dice.fault("stray keyword") else ""
        return infix(self.expression(left, depth), operator, self.expression(right, depth), level)

    def selection(self, wanted: Type, depth: int) -> Code:
        if self.dice.chance(0.5):
            cell = self.expression(Type("ref", (wanted,)), depth)
            return Code("!" + cell.at(ATOM + cell.text.startswith("!")))
        other = self.some_type(1)
        name, parts = self.dice.pick((("fst", (wanted, other)), ("snd", (other, wanted))))
        return Code(f"{name} {self.expression(Type('*', parts), depth).at(ATOM)}", APPLY)

    def match(self, wanted: Type, depth: int, recursion: Binding | None = None) -> Code:
        # OCaml would generalise the names that a match binds, which shows only in a list of functions.
        element = self.some_type(1)
        element = INT if element.holds("->") else element
        subject = self.expression(Type("list", (element,)), depth).text
        empty = self.expression(wanted, depth).at(ASSIGN)
        head = self.bind(element)
        tail = head if self.dice.fault("bound twice") else self.bind(Type("list", (element,)))
        self.locals += [recursion] if recursion else []
        return Code(f"match {subject} with [] -> {empty} | {head} :: {tail} -> {self.expression(wanted, depth).text}",
                    OPEN)

    def function(self, name: str, depth: int, gap: str) -> tuple[str, Binding]:
        dice = self.dice
        outer = len(self.locals)
        variables = tuple(Type(f"'t{next(self.serial)}") for _ in range(dice.pick((0, 1, 1, 2))))
        for variable in variables:
            self.bind(variable)
        for _ in range(dice.between(0 if variables else 1, 2)):
            self.bind(self.some_type())
        params = dice.rng.sample(self.locals[outer:], len(self.locals) - outer)
        result = UNIT if dice.chance(0.1) else self.some_type()
        type_ = curried([each.type for each in params], result)
        recursive = dice.chance(0.3)
        body = self.match(result, depth - 1, Binding(name, type_)) if recursive else self.expression(result, depth)
        del self.locals[outer:]
        keyword = "let rec" if recursive and not dice.fault("missing rec") else "let"
        text = f"{keyword} {name} {' '.join(each.name for each in params)} ={gap}{body.text}"
        return text, Binding(name, type_, variables)

    def local_binding(self, depth: int) -> str:
        if self.dice.chance(0.3):
            text, binding = self.function(f"{self.dice.pick(VERBS)}{next(self.serial)}", depth, " ")
            self.locals.append(binding)
            return text
        type_ = self.some_type()
        value = self.expression(type_, depth).text
        return f"let {self.bind(type_)} = {value}"

    def phrase(self) -> str:
        dice = self.dice
        name = f"{dice.pick(VERBS)}_{dice.pick(NOUNS)}{next(self.serial)}"
        roll = dice.rng.random()
        if roll < 0.7:
            text, binding = self.function(name, 3, "\n  ")
        elif roll < 0.8 and self.weak:
            text, binding = self.weak_binding(name)
        else:
            type_ = self.some_type()
            binding = Binding(name, INT if type_.holds("->") and not self.weak else type_)
            text = f"let {name} = {self.expression(binding.type, 3).text}"
        self.globals = [*self.globals[-RECENT:], binding]
        remark = f"(* {dice.pick(VERBS)} over the {dice.pick(NOUNS)} *)\n" if dice.chance(0.2) else ""
        return f"{remark}{text};;\n\n"

    def weak_binding(self, name: str) -> tuple[str, Binding]:
        """Its type has a variable that only later phrases fix."""
        polymorphic = self.dice.fault("value restriction")
        open_ = Type("'weak") if polymorphic else self.some_type(1)
        text, type_ = self.dice.pick((("ref []", Type("ref", (Type("list", (open_,)),))),
                                      ("(fun x -> x) (fun y -> y)", curried([open_], open_))))
        return f"let {name} = {text}", Binding(name, type_, (open_,) if polymorphic else ())


def pieces(dice: Dice, weak: bool = False) -> Iterator[str]:
    """With `weak`, type variables may stay open at the end, which ocamlc accepts only under -i."""
    generator = Generator(dice, weak)
    while True:
        yield generator.phrase()


if __name__ == "__main__":
    main(pieces, __doc__)
