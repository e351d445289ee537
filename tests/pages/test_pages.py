"""Opens the pages of `agc explain --html` and `agc doc` in Chromium. `agc` must be on the PATH."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import DESKTOP, PHONE, Browser

SPEC = r"""// Has <b>markup</b> in its comments.
language notes;
import "checks.ag";
token id = /[a-z]+/;
token num = /[0-9]+/;
token text = /"[^"]*"/;
skip /[ \n]+/;
left '<';
type int, string;
names vars { type: Type; }
fn isNumber(t: Type): Bool = t == int;
rule numeric(e: Node) { require isNumber(e.type) else "{isNumber(e.type)}: not isNumber()" at e; }
Program : Binding* ;
Binding : 'let' id '=' E ';' { declare id; id.type = E.type; }
  | @all 'all' (E % ',') ';' { for e in E { numeric(e); } }
  ;
E : num  { E.type = int; }
  | text { E.type = string; }
  | id   { E.type = id.type; }
  // The smaller of two numbers, </p> and no more.
  | @least E1 '<' E2 { E.type = E1.type == int && E2.type == int ? int : error "not {E2.text}" at E2; }
  ;
test "numbers" E `1 < 2` type = int;
tests "names" {
  preamble `let one = 1;`;
  within `let two = 2; let three = [||];`;
  test "a name" `one < two`;
}
test "no <i>texts</i>" E `1 < [|"</script><b>"|]` error;
"""
MARKUP = '"é</script><script>document.title = 1</script><!--<b>&amp;"'
PROGRAM = f"let a = 1;\nlet b = a < 2;\nlet c = b < {MARKUP};\n"
SPECS = Path(__file__).resolve().parents[2] / "spec"
THREE_ERRORS = "let a = 1;\nlet a = 2;\nlet b = c;\n" + "\n" * 80 + 'all 1, "s";\n'


class Pages(unittest.TestCase):
    screen = DESKTOP
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (cls.folder / "notes.ag").write_text(SPEC, encoding="utf-8")
        (cls.folder / "<p>.txt").write_text(PROGRAM, encoding="utf-8")
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def open(self, status: int, *arguments: str) -> Browser:
        run = subprocess.run(["agc", *arguments, "-o", "page.html"], cwd=self.folder, check=False)
        self.assertEqual(run.returncode, status)
        self.browser.open(self.folder / "page.html", self.screen)
        return self.browser

    def explain(self, status: int, spec: str | Path, program: str, place: str = "") -> Browser:
        (self.folder / "program").write_text(program, encoding="utf-8")
        return self.open(status, "explain", str(spec), "program" + place, "--html")

    def switch_to(self, pane: str) -> None:
        """A phone shows either the program or its tree."""
        if self.screen.mobile:
            self.browser.click("#switch", pane)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.complaints(), [])

    def test_clicks_lead_from_a_use_to_its_declaration(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt", "--html")
        self.assertEqual(page.texts("#answer div.error"),
                         ["failed: E1.type == int && E2.type == int is false (notes.ag:21)"])

        page.click("#program span", "a", nth=1)
        self.assertEqual(page.texts("#answer h3"), ["E : id"])
        self.assertEqual(page.texts("#program .chosen"), ["a"])
        self.switch_to("Tree")
        self.assertEqual(page.texts("#tree .chosen"), ["Eatype=int"])
        derivation = ["E.type = intfor `a` at 2:9", "id.type = intfor `a` declared at 1:5",
                      "E.type = intfor `1` at 1:9"]
        self.assertEqual(page.texts("#answer summary"), derivation)

        page.click("#answer summary", "id.type")
        self.assertEqual(page.texts("#answer summary"), derivation[:2])

        page.click("#tree .node", "Ea < 2")
        self.switch_to("Program")
        self.assertEqual("".join(page.texts("#program .chosen")), "a < 2")
        self.assertEqual(page.texts("#answer h3"), ["E : E1 '<' E2"])

        page.click("#program span", "b")
        self.assertEqual(page.texts("#answer summary")[0], "b.type = intfor `b` declared at 2:5")

        page.click("#next", "Next")
        self.assertEqual(page.texts("#program .chosen"), [MARKUP])

    def test_a_page_opens_at_its_place(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt:2:13", "--html")
        self.assertEqual(page.texts("#answer h3"), ["E : num"])

    def test_a_program_stays_text(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt", "--html")
        self.assertEqual(page.texts("#program"), [PROGRAM])
        self.assertEqual(page.texts("#answer h3"), [f"3:13: error: not {MARKUP} [type]"])
        self.assertEqual(page.evaluate("[document.title, document.scripts.length]"), ["<p>.txt", 2])

    def test_type_variables_keep_their_names(self) -> None:
        program = "let compose f g x = f (g x);;\nlet twice h y = compose h h y;;\n"
        page = self.explain(0, SPECS / "ml.ag", program, ":1:5")
        self.assertEqual(page.texts("#answer .value")[0], "('a -> 'b) -> ('c -> 'a) -> 'c -> 'b")
        self.assertIn("Param.type = 'c -> 'afor `g` at 1:15", page.texts("#answer summary"))

        page.click("#program span", "g")
        self.assertEqual(page.texts("#answer summary")[:2],
                         ["g.type = 'c -> 'afor `g` declared at 1:15", "fixed by a usefor `g x` at 1:24"])
        self.switch_to("Tree")
        self.assertEqual(page.texts("#tree .chosen .value"), ["'c -> 'a"])
        self.switch_to("Program")

        # The variables of `compose` are not those of `twice`.
        page.click("#program span", "compose", nth=1)
        self.assertEqual(page.texts("#answer .value")[:2],
                         ["('a -> 'a) -> ('a -> 'a) -> 'a -> 'a", "('b -> 'c) -> ('d -> 'b) -> 'd -> 'c"])

    def test_a_long_list_is_flat(self) -> None:
        program = "var n: integer;\n" + "n = 1;\n" * 1999 + "n = 2"
        page = self.explain(0, SPECS / "stmt.ag", program, ":2001:3")
        self.assertTrue(page.sees("#program .chosen"))
        page.click("#program span", ";", nth=1000)
        self.assertEqual(page.texts("#answer h3"), ["S : S1 ';' S2"])
        self.switch_to("Tree")
        self.assertTrue(page.sees("#tree .chosen"))
        self.assertEqual(page.evaluate("""document.querySelectorAll('[aria-level="3"]').length"""), 2000 + 2)

    def test_the_chosen_row_is_in_view(self) -> None:
        method = "class A { void f(int n) {\n" + "n = n + 1;\n" * 63 + "} }"
        deep = "var n: integer; n = " + "(" * 2000 + "1" + ")" * 2000
        for spec, program, place in [("minijava.ag", method, ":2:9"), ("stmt.ag", deep, ":1:2021")]:
            page = self.explain(0, SPECS / spec, program, place)
            self.switch_to("Tree")
            self.assertEqual(page.texts("#tree .chosen .faint"), ["1"])
            self.assertTrue(page.sees("#tree .chosen .faint"))

    def test_an_underlined_token_shows_its_error_first(self) -> None:
        page = self.explain(1, "notes.ag", THREE_ERRORS, ":1:9")
        page.click("#program .wrong", "a")
        self.assertEqual(page.texts("#answer h3"),
                         ["2:5: error: 'a' is already declared in this scope [duplicate-name]",
                          "Binding : 'let' id '=' E ';'"])
        self.assertEqual(page.texts("#answer div.error"), ["failed: 'a' is not new among the vars of its scope"])
        self.assertIn("the earlier declarationfor `a` at 1:5", page.texts("#answer summary"))
        page.click("#answer .note", "1:5: note: the earlier declaration is here")
        self.assertEqual(page.evaluate("document.querySelector('#program .pointed').dataset.begin"), "4")

    def test_errors_are_counted_and_stepped_through(self) -> None:
        page = self.explain(1, "notes.ag", THREE_ERRORS)
        for button, number, token in [("Next", 2, "c"), ("Next", 3, '"s"'), ("Next", 1, "a"), ("Previous", 3, '"s"')]:
            page.click("header button", button)
            self.assertEqual(page.texts("#count, #program .chosen"), [f"3 errors: {number} of 3", token])
            self.assertTrue(page.sees("#program .chosen") and page.sees("#answer h3"))

    def test_an_answer_is_in_view_beside_its_token(self) -> None:
        page = self.explain(0, "notes.ag", "".join(f"let {'a' * i} = {i};\n" for i in range(1, 100)))
        page.click("#program span", "50")
        self.assertEqual(page.texts("#answer summary"), ["E.type = intfor `50` at 50:58"])
        self.assertTrue(page.sees("#program .chosen") and page.sees("#answer summary"))

    def test_more_values_open_and_hide_no_fault(self) -> None:
        page = self.explain(1, "notes.ag", "all " + "1, " * 20 + '"s", 2;')
        self.assertIn('e.type = stringfor `"s"` at 1:65', page.texts("#answer summary"))
        last = "e.type = intfor `2` at 1:70"
        self.assertNotIn(last, page.texts("#answer summary"))
        page.click("#answer .more > summary", "and ")
        self.assertIn(last, page.texts("#answer summary"))

    def test_a_cycle_has_a_derivation(self) -> None:
        page = self.explain(1, SPECS / "tiger.ag", "let type a = b type b = a in 1 end")
        self.assertIn("a -> b -> a [cycle]", page.texts("#answer h3")[0])
        self.assertRegex("|".join(page.texts("#answer summary, #answer .leaf")),
                         r"`a` declared at 1:10.*`b` declared at 1:21.*`a` declared at 1:10\(see above\)")

    def test_a_syntax_error_can_be_chosen(self) -> None:
        page = self.explain(1, "notes.ag", "let a = 1;\nlet b = 2")
        page.click("#program span", "1")
        page.click("#program .wrong", "")
        self.assertIn("[syntax]", page.texts("#answer h3")[0])

    def test_the_keyboard_reaches_everything(self) -> None:
        page = self.explain(0, "notes.ag", "let a = 1;\nlet b = a;\n")
        page.press(*["Tab"] * (2 if self.screen.mobile else 1), *["ArrowRight"] * 5, "ArrowLeft", "ArrowDown")
        self.assertEqual(page.texts("#program .chosen"), ["a"])
        page.press("Enter")
        self.assertEqual(page.texts(":focus"), ["E.type = intfor `a` at 2:9"])
        page.press("Enter")
        self.assertEqual(len(page.texts("#answer summary")), 1)
        page.press("Escape", "ArrowUp", "Tab")
        self.assertEqual(page.texts(":focus"), ["E.type = intfor `1` at 1:9"])
        self.switch_to("Tree")
        page.press("Tab", *["Tab"] * self.screen.mobile, "ArrowLeft")
        self.assertEqual(page.texts("#answer h3"), ["Binding : 'let' id '=' E ';'"])
        page.press("ArrowDown")
        self.assertEqual(page.texts("#answer h3"), ["E : num"])

    def test_a_reference_links_its_parts(self) -> None:
        page = self.open(0, "doc", "notes.ag")
        self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), self.screen.width)
        for link, start, target in [(".grammar a", "least", "E@least"), (".given a", "preamble", "let one = 1;"),
                                    (".given a", "frame", "let two = 2; let three =\nthe example\n;"),
                                    ("#fn-numeric a", "isNumber", "fn isNumber"),
                                    (".judgement a", "Binding", "Binding")]:
            page.click(link, start)
            self.assertIn(target, page.texts(":target")[0])
        self.assertEqual(page.texts("#fn-numeric a"), ["numeric", "isNumber", "isNumber"])
        self.assertEqual(page.texts("#rules-Binding-1 .results > *"), ["declare id", "id.type ≔ E.type"])

    def test_a_reference_has_rules_and_examples(self) -> None:
        page = self.open(0, "doc", "notes.ag")
        least = "article:last-child"
        self.assertEqual(page.texts("body > p"), [" Has <b>markup</b> in its comments.\n"])
        self.assertEqual(page.texts(f"{least} p"), ["The smaller of two numbers, </p> and no more."])
        self.assertEqual(page.texts(f"{least} .premises > *"), ["E1 : int", "E2 : int"])
        self.assertEqual(page.texts(f"{least} .judgement"), ["E → E1 < E2 : int"])
        self.assertEqual(page.texts(f"{least} .accepted pre"), ["1 < 2"])
        self.assertEqual(page.texts(f"{least} .rejected mark"), ['"</script><b>"'])
        self.assertEqual(page.texts(f"{least} .rejected .outcome > *"), ["no <i>texts</i>", 'not "</script><b>"'])
        dangling = "[...document.links].filter(link => !document.getElementById(link.hash.slice(1))).length"
        self.assertEqual(page.evaluate(dangling), 0)


class PagesOnAPhone(Pages):
    screen = PHONE


if __name__ == "__main__":
    unittest.main()
