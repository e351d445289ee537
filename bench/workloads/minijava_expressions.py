"""Random MiniJava expressions of a wanted type."""
from typing import NamedTuple

from minijava_classes import PRIMITIVES, Member, Module

ASSIGN, OR, AND, EQUALITY, ORDER, SUM, PRODUCT, UNARY, PRIMARY = range(9)
OPERATORS = {
    "int": (("+", SUM, "int"), ("+", SUM, "int"), ("-", SUM, "int"), ("*", PRODUCT, "int"), ("/", PRODUCT, "int"),
            ("%", PRODUCT, "int")),
    "boolean": (("<", ORDER, "int"), ("<=", ORDER, "int"), (">", ORDER, "int"), (">=", ORDER, "int"),
                ("==", EQUALITY, "int"), ("!=", EQUALITY, "boolean"), ("&&", AND, "boolean"), ("||", OR, "boolean")),
}
TEXTS = ('"done"', '""', '"total: "', '"out of range\\n"', '"a \\"quoted\\" word"', '", "')


class Code(NamedTuple):
    text: str
    type: str
    level: int = PRIMARY

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


class Expressions:
    """Writes code for one member of a class. It avoids what MiniJava leaves out, such as boxing, even in a fault."""

    def __init__(self, module: Module, member: Member) -> None:
        self.module = module
        self.dice = module.dice
        self.owner = member.owner
        self.static = member.static
        self.plain_fields = member.params is not None  # An initialiser must not refer forward.
        self.locals: dict[str, str] = {}

    def spelt(self, name: str) -> str:
        return name + "x" if self.dice.fault("unknown name") else name

    def type_name(self, type_: str) -> str:
        return "Missing" if self.dice.fault("unknown class") else type_

    def value(self, wanted: str, depth: int) -> Code:
        dice = self.dice
        if dice.fault("wrong type"):
            return self.wrong_value(wanted, depth)._replace(type=wanted)
        roll = dice.rng.random() if depth > 0 else 1.0
        code = None
        if roll < 0.25:
            code = self.member_of_type(wanted, depth - 1)
        elif roll < 0.50:
            code = self.operation(wanted, depth - 1)
        elif roll < 0.55:
            code = self.element(wanted, depth - 1)
        elif roll < 0.56:
            code = self.assignment(wanted, depth - 1)
        return code or (self.local(wanted) if dice.chance(0.8) else None) or self.literal(wanted, depth - 1)

    def wrong_value(self, wanted: str, depth: int) -> Code:
        other = self.module.some_type()
        if self.dice.chance(0.15) or "Object" in (wanted, other):
            return Code(self.dice.pick(("System.out.println()", self.owner)), "void")
        return self.exactly(other, depth)

    def exactly(self, wanted: str, depth: int) -> Code:
        code = self.value(wanted, depth)
        return code if code.type == wanted else self.cast(code, wanted)

    def cast(self, code: Code, type_: str) -> Code:
        return Code(f"({self.type_name(type_)}) {code.at(PRIMARY)}", type_, UNARY)

    def local(self, wanted: str) -> Code | None:
        fitting = [name for name, type_ in self.locals.items() if self.module.subtype(type_, wanted)]
        if not fitting:
            return None
        name = self.dice.pick(fitting)
        return Code(self.spelt(name), self.locals[name])

    def literal(self, wanted: str, depth: int) -> Code:
        dice = self.dice
        if wanted == "int":
            return Code(str(dice.between(0, dice.pick((2, 10, 10, 1000)))), wanted)
        if wanted == "boolean":
            return Code(dice.pick(("true", "false")), wanted)
        if self.module.subtype(self.owner, wanted) and dice.chance(0.4) and self.may_use_this():
            return Code("this", self.owner)
        if depth < -1 or dice.chance(0.15):
            return Code("null", "null")
        type_ = self.module.some_subtype(wanted)
        if type_ == "String":
            return Code(dice.pick(TEXTS), type_)
        if not type_.endswith("[]"):
            return Code(f"new {self.type_name(type_)}{self.constructor_arguments(type_, depth)}", type_)
        if dice.chance(0.3):
            return Code(f"new {type_} {self.list_of(type_, depth)}", type_, UNARY)
        return Code("new " + type_.replace("[]", f"[{self.value('int', depth).text}]", 1), type_, UNARY)

    def list_of(self, type_: str, depth: int) -> str:
        return "{" + ", ".join(self.initialiser(type_[:-2], depth) for _ in range(self.dice.between(0, 3))) + "}"

    def initialiser(self, type_: str, depth: int) -> str:
        if type_.endswith("[]") and self.dice.chance(0.3):
            return self.list_of(type_, depth - 1)
        return "{}" if self.dice.fault("list") else self.value(type_, depth).text

    def may_use_this(self) -> bool:
        return not self.static or self.dice.fault("static")

    # Operators.

    def operation(self, wanted: str, depth: int) -> Code:
        dice = self.dice
        if wanted == "String":
            left, right = self.exactly("String", depth), self.value(self.module.some_type(), depth)
            left, right = (left, right) if dice.chance(0.7) else (right, left)
            return Code(f"{left.at(SUM)} + {right.at(PRODUCT)}", wanted, SUM)
        if wanted not in PRIMITIVES:
            type_ = self.module.some_subtype(wanted)
            return self.cast(self.exactly(wanted, depth), type_)
        if dice.chance(0.1):
            return Code(("-" if wanted == "int" else "!") + self.value(wanted, depth).at(PRIMARY), wanted, UNARY)
        if dice.chance(0.15):
            return self.array_length(depth) if wanted == "int" else self.reference_test(depth)
        operator, level, operand = dice.pick(OPERATORS[wanted])
        left, right = self.value(operand, depth), self.value(operand, depth)
        return Code(f"{left.at(level)} {operator} {right.at(level + 1)}", wanted, level)

    def array_length(self, depth: int) -> Code:
        return Code(self.exactly(self.module.some_type() + "[]", depth).at(PRIMARY) + ".length", "int")

    def reference_test(self, depth: int) -> Code:
        general = self.dice.pick(self.module.names) + self.dice.pick(("", "", "[]"))
        left, special = self.exactly(general, depth), self.module.some_subtype(general)
        if self.dice.chance(0.5):
            return Code(f"{left.at(SUM)} instanceof {self.type_name(special)}", "boolean", EQUALITY)
        return Code(f"{left.at(ORDER)} != {self.value(special, depth).at(ORDER)}", "boolean", EQUALITY)

    # Variables.

    def element(self, wanted: str, depth: int) -> Code | None:
        array = self.local(wanted + "[]") or self.member_of_type(wanted + "[]", depth)
        return array and Code(f"{array.at(PRIMARY)}[{self.value('int', depth).text}]", array.type[:-2])

    def variable(self, wanted: str, depth: int) -> Code | None:
        if self.dice.fault("not a variable"):
            return Code(self.value(wanted, 1).at(PRIMARY), wanted)
        roll = self.dice.rng.random()
        code = self.element(wanted, depth) if roll < 0.2 else None
        code = code or (self.member_of_type(wanted, depth, calls=False) if roll < 0.5 else None) or self.local(wanted)
        return code._replace(text=f"({code.text})") if code and self.dice.chance(0.02) else code

    def assignment(self, wanted: str, depth: int) -> Code | None:
        target = self.variable(wanted, min(depth, 1))
        if target is None:
            return None
        if wanted == "int" and self.dice.chance(0.25):
            return Code(self.dice.pick(("{}++", "{}++", "{}--", "++{}", "--{}")).format(target.text), wanted, UNARY)
        return Code(f"{target.text} = {self.value(target.type, depth).text}", target.type, ASSIGN)

    # Members.

    def member_of_type(self, wanted: str, depth: int, calls: bool = True) -> Code | None:
        fitting = [each for each in self.module.members
                   if (calls or each.params is None) and self.module.subtype(each.type, wanted)]
        return self.use(self.dice.pick(fitting), depth) if fitting else None

    def usable(self, member: Member, via: str) -> bool:
        return member.access != "private " or member.owner == via == self.owner

    def receiver(self, member: Member, depth: int) -> Code:
        """What stands before the member's name, with the type in which the name is looked up."""
        dice = self.dice
        hidden = member.params is None and (member.name in self.locals or not self.plain_fields)
        inherited = self.module.subtype(self.owner, member.owner)
        if inherited and dice.chance(0.7) and (member.static or self.may_use_this()):
            parent = self.module.classes[self.owner].parent or "Object"
            if self.module.subtype(parent, member.owner) and dice.chance(0.2) and self.may_use_this():
                return Code("super.", parent)
            if not hidden:
                return Code("", self.owner)
        type_ = self.module.some_subtype(member.owner) if member.owner != "Object" else member.owner
        if member.static and dice.chance(0.9) or dice.fault("static"):
            return Code(type_ + ".", type_)
        code = self.value(type_, depth)
        code = self.cast(code, type_) if code.type == "null" else code
        return Code(code.at(PRIMARY) + ".", code.type)

    def use(self, member: Member, depth: int) -> Code | None:
        receiver = self.receiver(member, depth)
        visible = self.module.visible(receiver.type, member.name)
        found = next(each for each in visible if each.params == member.params)
        if found.static != member.static or not self.module.subtype(found.type, member.type):
            return None
        if not self.usable(found, receiver.type) and not self.dice.fault("private"):
            return None
        overloads = [each for each in visible if self.usable(each, receiver.type)]
        arguments = "" if found.params is None else self.arguments(found, overloads, depth)
        return Code(receiver.text + self.spelt(member.name) + arguments, found.type)

    def arguments(self, callee: Member, overloads: list[Member], depth: int) -> str:
        params = callee.params or ()
        args = [self.value(each, depth) for each in params]
        chosen = self.module.most_specific(overloads, tuple(each.type for each in args))
        if chosen != callee and not self.dice.fault("overload"):
            args = [arg if arg.type == param else self.cast(arg, param) for arg, param in zip(args, params)]
        if self.dice.fault("argument count"):
            args = args[1:] if args else [Code('"extra"', "String")]
        return "(" + ", ".join(each.text for each in args) + ")"

    def constructor_arguments(self, type_: str, depth: int) -> str:
        declared = self.module.classes[type_].constructors or [Member(type_, type_, type_, ())]
        overloads = [each for each in declared if self.usable(each, type_)]
        callee = self.dice.pick(declared)
        if callee not in overloads and not self.dice.fault("private"):
            callee = overloads[0]
        return self.arguments(callee, overloads, depth)
