"""The few phrases of each shipped language that programs are made of. `#` after a name stands for a serial number."""
from typing import NamedTuple


class Nest(NamedTuple):
    """A phrase whose `opening` and `closing` are repeated."""

    before: str
    opening: str
    closing: str
    after: str
    core: str = ""


class Dialect(NamedTuple):
    head: str
    tail: str
    comment: str  # With {} for its text.
    name: str  # Declares one new name.
    error: str  # Holds one type error.
    deep: Nest
    wide: Nest  # A record or, in a language without them, a list of parameters.
    workload: str = ""  # The generator of realistic programs, or else
    routine: str = ""  # one that is repeated.
    depth: int = 200  # Of `deep`.
    has_layout: bool = False  # Line breaks and indentation have a meaning.


JAVA = Dialect(
    head="", tail="", comment="/* {} */", workload="minijava",
    name="class Name# { }\n",
    error="class Wrong# { int f() { return true; } }\n",
    deep=Nest("class Deep# { int f(int a) {\n", "if (a < 1) { int x# = a + 1; a = x#;\n", "}", "return a; } }\n"),
    wide=Nest("class Wide# {\n", "int field#;\n", "", "int f() { return field0; } }\n"),
)

DIALECTS = {
    "crux": Dialect(
        head="", tail="", comment="// {}", workload="crux",
        name="var name# : int;\n",
        error="func wrong#() : int { return true; }\n",
        deep=Nest("func deep#(a : int) : void {\n", "if a < 1 { var x : int; let x = a + 1;\n", "}", "}\n"),
        wide=Nest("func wide#(first : int", ",\n  field# : float", "", ") : float { return field0; }\n"),
    ),
    "tiger": Dialect(
        head="let var a := 0\n", tail="in a end\n", comment="/* {} */", workload="tiger",
        name="var name# := 0\n",
        error='var wrong# : int := "text"\n',
        deep=Nest("var deep# :=\n", "let var x := a + 1 in a := x;\n", " end", "\n", core="x"),
        wide=Nest("type wide# = {first : int", ",\n  field# : string", "",
                  "}\nvar w : wide# := nil var f := w.field0\n"),
    ),
    "minijava": JAVA,
    # Its arrays are invariant, so the generated MiniJava programs are not CArray.
    "carray": JAVA._replace(workload="", routine="""class Table# {
    int const[] primes = {2, 3, 5, 7};
    int sum(int const[][] rows, int limit) {
        int total = 0;
        for (int i = 0; i < rows.length && total < limit; i++) total = total + rows[i][0] * primes[i % 4];
        return this.sum(new int[2][2], total - 1);
    }
}
"""),
    "ml": Dialect(
        head="", tail="", comment="(* {} *)", workload="ml",
        name="let name# = 0;;\n",
        error="let wrong# = 1 + true;;\n",
        deep=Nest("let deep# a =\n", "let x = (a, a + 1) in let a = fst x in\n", "", "a;;\n"),
        wide=Nest("let wide#", "\n  field#", "", " = field0 + 1;;\n"),
    ),
    "oberon": Dialect(
        head="TYPE node = RECORD key : INTEGER; next : POINTER TO node END;\nVAR total : INTEGER;\n",
        tail="BEGIN END.\n", comment="(* {} *)",
        name="VAR name# : INTEGER;\n",
        error="FUNCTION wrong#(); BEGIN total := TRUE END wrong#;\n",
        deep=Nest("FUNCTION deep#(a : INTEGER); BEGIN\n", "IF a < 1 THEN a := a + 1;\n", " END", " END deep#;\n"),
        wide=Nest("TYPE wide# = RECORD\n", "field# : REAL;\n", "", "END;\n"),
        routine="""FUNCTION sum#(list : POINTER TO node; VAR count : INTEGER) : REAL;
    VAR table : ARRAY 2 * 8 OF REAL; result : REAL;
BEGIN
    (* Walk the list once. *)
    WHILE (list.key > 0) & (count < 16) DO
        table[count] := list.key / 2 + result;
        count := count + 1;
        list := list.next
    END;
    RETURN result * table[total MOD 16]
END sum#;
""",
    ),
    "oberon0": Dialect(
        head="MODULE m;\nTYPE pair = RECORD low, high : INTEGER END;\nVAR total : INTEGER;\n",
        tail="END m.\n", comment="(* {} *)",
        name="name# : INTEGER;\n",
        error="PROCEDURE wrong#; BEGIN total := TRUE END wrong#;\n",
        deep=Nest("PROCEDURE deep#(a : INTEGER); BEGIN\n", "IF a < 1 THEN a := a + 1;\n", " END", " END deep#;\n"),
        wide=Nest("wide# : RECORD\n", "field# : INTEGER;\n", "", "END;\n"),
        routine="""PROCEDURE sum#(VAR range : pair; step : INTEGER);
    VAR table : ARRAY 2 * 8 OF INTEGER; count : INTEGER;
BEGIN
    (* Walk the range once. *)
    WHILE (range.low < range.high) & (count < 16) DO
        table[count] := range.low DIV 2 + total;
        count := count + step
    END;
    Write(table[total MOD 16])
END sum#;
""",
    ),
    "stmt": Dialect(
        head="type link = pointer to record key: integer, next: link end;\nvar total: integer;\n",
        tail="total = 0\n", comment="# {}",
        name="var name#: integer;\n",
        error="function wrong#() { total = true }\n",
        deep=Nest("function deep#(a: integer) {\n", "{ var x: integer; x = a + 1;\n", " }", " }\n", core="a = x"),
        wide=Nest("type wide# = record first: char", ",\n  field#: float", "", " end;\n"),
        routine="""function sum#(list: link, var count: integer): integer {
    var table: array[1..16] of integer;
    while list != nil and count < 16 do {
        table[count] = list^.key * 2 + total;
        count = count + 1;
        list = list^.next
    };
    return table[total - 1]
}
""",
    ),
    "c": Dialect(
        head="struct link { int key; struct link *next; };\ntypedef unsigned long size;\nint total;\n",
        tail="", comment="/* {} */",
        name="int name#;\n",
        error="int wrong#(struct link l) { return l; }\n",
        deep=Nest("int deep#(int a) {\n", "if (a < 1) { int x = a + 1; a = x;\n", "}", " return a; }\n"),
        wide=Nest("struct wide# {\n", "int field#;\n", "", "};\nint get#(struct wide# *w) { return w->field0; }\n"),
        routine="""static int sum#(const struct link *list, size *count) {
    int table[16] = {0};
    /* Walk the list once. */
    for (; list != 0 && *count < sizeof table / sizeof *table; list = list->next) {
        table[(*count)++] = list->key * 2 + total;
    }
    return table[total & 15];
}
""",
    ),
    "python": Dialect(
        head="total = 0\n", tail="", comment="# {}", has_layout=True,
        name="name# = 0\n",
        error="def wrong#(a, a): pass\n",
        deep=Nest("deep# = ", "lambda x#: ", "", "\n", core="x0 + 1"),
        wide=Nest("def wide#(first", ",\n  field#", "", "): return field0\n"),
        routine="""def sum#(links, count=0):
    table = [0] * 16
    # Walk the list once.
    for link in links:
        if link is None or count >= 16:
            break
        table[count] = link.key * 2 + total
        count += 1
    return {key: table[key] for key in range(count)}
""",
    ),
    "proto": Dialect(
        head='syntax = "proto3";\npackage bench;\nmessage Link { int32 key = 1; Link next = 2; }\n',
        tail="", comment="// {}", depth=30,
        name="message Name# {}\n",
        error="message Wrong# { int32 key = 0; }\n",
        deep=Nest("message Deep# {\n", "message Inner# { Link link = 1;\n", "}", " }\n"),
        wide=Nest("message Wide# {\n", "int32 field# = 2#;\n", "", "}\n"),
        routine="""message Table# {
  enum Kind { UNKNOWN = 0; SORTED = 1; }
  // The lists, by their first keys.
  map<int32, Link> lists = 1;
  repeated Kind kinds = 2 [packed = true];
  oneof owner { string title = 3; Table# parent = 4; }
}
""",
    ),
}
