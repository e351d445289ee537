"""Random MiniJava classes without their bodies, and the rules by which code finds their members."""
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from generation import Dice

NOUNS = "Account Buffer Cache Graph Ledger Matrix Node Order Parser Queue Route Shape Signal Table Window".split()
FIELDS = "count size limit head tail next owner items weights name label parent cursor total state".split()
METHODS = "update compute find scan merge reset check fill reduce rotate insert remove measure get put".split()
ACCESS = ("private ", "", "public ")
PRIMITIVES = ("int", "boolean")


@dataclass(frozen=True)
class Member:
    owner: str
    name: str
    type: str
    params: tuple[str, ...] | None = None  # None for a field.
    access: str = "public "
    static: bool = False

    def modifiers(self) -> str:
        return self.access + ("static " if self.static else "")


@dataclass
class Class:
    name: str
    parent: str | None
    members: list[Member] = field(default_factory=list)
    constructors: list[Member] = field(default_factory=list)


class Module:
    """A few classes that refer to each other. Types are written as in Java."""

    def __init__(self, dice: Dice, serial: int) -> None:
        self.dice = dice
        self.names = [f"{noun}{serial}" for noun in dice.rng.sample(NOUNS, dice.between(2, 5))]
        self.classes = {
            "Object": Class("Object", None, [Member("Object", "equals", "boolean", ("Object",)),
                                             Member("Object", "hashCode", "int", ()),
                                             Member("Object", "toString", "String", ())]),
            "String": Class("String", "Object", [Member("String", "length", "int", ())]),
        }
        for index, name in enumerate(self.names):
            self.classes[name] = Class(name, dice.pick(self.names[:index]) if index and dice.chance(0.7) else "Object")
        for name in self.names:
            self.populate(self.classes[name])
        self.members = [member for each in self.classes.values() for member in each.members]

    # Java's rules.

    def lineage(self, type_: str) -> Iterator[Class]:
        name: str | None = type_ if type_ in self.classes else "Object"
        while name is not None:
            yield self.classes[name]
            name = self.classes[name].parent

    def subtype(self, sub: str, sup: str) -> bool:
        if sub == sup or sub in PRIMITIVES or sup in PRIMITIVES or sub == "void":
            return sub == sup
        if sub.endswith("[]") and sup.endswith("[]"):
            return self.subtype(sub[:-2], sup[:-2])
        return sub == "null" or any(each.name == sup for each in self.lineage(sub))

    def visible(self, type_: str, name: str) -> list[Member]:
        """The nearest field of that name, or the methods that are not overridden."""
        nearest: dict[tuple[str, ...] | None, Member] = {}
        for each in self.lineage(type_):
            for member in each.members:
                if member.name == name:
                    nearest.setdefault(member.params, member)
        return list(nearest.values())

    def accepts(self, member: Member, args: tuple[str, ...]) -> bool:
        params = member.params or ()
        return len(params) == len(args) and all(map(self.subtype, args, params))

    def most_specific(self, overloads: list[Member], args: tuple[str, ...]) -> Member | None:
        fitting = [each for each in overloads if self.accepts(each, args)]
        return next((each for each in fitting if all(self.accepts(o, each.params or ()) for o in fitting)), None)

    # Random declarations.

    def some_type(self) -> str:
        base = self.dice.pick(("int", "int", "int", "boolean", "String", *[self.dice.pick(self.names)] * 3))
        if self.dice.chance(0.05):
            base = "Object"
        return base + "[]" * self.dice.pick((0, 0, 0, 0, 0, 0, 0, 1, 1, 2))

    def some_subtype(self, type_: str) -> str:
        base = type_.rstrip("[]")
        if base not in self.classes:
            return type_
        return self.dice.pick([name for name in self.classes if self.subtype(name, base)]) + type_[len(base):]

    def some_params(self) -> tuple[str, ...]:
        # Java would box an int for an Object parameter, which MiniJava leaves out.
        types = [self.some_type() for _ in range(self.dice.pick((0, 1, 1, 1, 2, 2, 3)))]
        return tuple("String" if each == "Object" else each for each in types)

    def some_access(self) -> str:
        return self.dice.pick(("private ", "", "", "public ", "public "))

    def populate(self, class_: Class) -> None:
        dice = self.dice
        for name in dice.rng.sample(FIELDS, dice.between(1, 4)):
            class_.members.append(Member(class_.name, name, self.some_type(), None, self.some_access(),
                                         dice.chance(0.2)))
        for _ in range(dice.between(2, 5)):
            method = self.some_method(class_)
            if all((each.name, each.params) != (method.name, method.params) for each in class_.members):
                class_.members.append(self.fit_to_inherited(method))
        # The first constructor is never private, so that every class can be made and extended.
        for params in dict.fromkeys(self.some_params() for _ in range(dice.pick((0, 0, 1, 2, 3)))):
            access = self.some_access() if class_.constructors else "public "
            class_.constructors.append(Member(class_.name, class_.name, class_.name, params, access))
        inherited = self.classes[class_.parent or "Object"].constructors
        if inherited and not class_.constructors and not dice.fault("implicit constructor"):
            class_.constructors.append(Member(class_.name, class_.name, class_.name, ()))

    def some_method(self, class_: Class) -> Member:
        """A new method, or one that overrides or overloads an earlier one."""
        dice = self.dice
        result = "void" if dice.chance(0.25) else self.some_type()
        method = Member(class_.name, dice.pick(METHODS), result, self.some_params(), self.some_access(),
                        dice.chance(0.2))
        model = dice.pick([each for c in self.lineage(class_.name) for each in c.members if each.params is not None])
        if model.owner == "Object" and dice.chance(0.8) or dice.chance(0.3):
            return method
        params = model.params or ()
        if dice.chance(0.5):
            params = tuple(dice.pick(self.names) if each in self.names else each for each in params)
        return replace(method, name=model.name, params=params)

    def fit_to_inherited(self, method: Member) -> Member:
        dice = self.dice
        for old in self.visible(method.owner, method.name):
            if old.params == method.params and old.access != "private ":
                result = method.type if dice.fault("override result") else self.some_subtype(old.type)
                least = ACCESS.index(old.access)
                access = ACCESS[least - 1] if dice.fault("override access") else dice.pick(ACCESS[least:])
                return replace(method, type=result, access=access, static=old.static != dice.fault("override static"))
        return method
