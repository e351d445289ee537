"""Opens the pages of `agc explain --html` and `agc doc` in Chromium. `agc` must be on the PATH."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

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
Program : Binding* ;
Binding : 'let' id '=' E ';' { declare id; id.type = E.type; } ;
E : num  { E.type = int; }
  | text { E.type = string; }
  | id   { E.type = id.type; }
  // The smaller of two numbers, </p> and no more.
  | @least E1 '<' E2 { E.type = E1.type == int && E2.type == int ? int : error "not {E2.text}" at E2; }
  ;
test "numbers" E `1 < 2` type = int;
test "no <i>texts</i>" E `1 < [|"</script><b>"|]` error;
"""
MARKUP = '"é</script><script>document.title = 1</script><!--<b>&amp;"'
PROGRAM = f"let a = 1;\nlet b = a < 2;\nlet c = b < {MARKUP};\n"


class Pages(unittest.TestCase):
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
        self.browser.open(self.folder / "page.html")
        return self.browser

    def tearDown(self) -> None:
        self.assertEqual(self.browser.complaints(), [])

    def test_clicks_lead_from_a_use_to_its_declaration(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt", "--html")
        self.assertEqual(page.texts("#answer div.error"),
                         ["failed: E1.type == int && E2.type == int is false (notes.ag:17)"])

        page.click("#program span", "a", nth=1)
        self.assertEqual(page.texts("#answer h3"), ["E : id"])
        self.assertEqual(page.texts("#program .chosen"), ["a"])
        self.assertEqual(page.texts("#tree .chosen"), ["Eatype=int"])
        derivation = ["E.type = intfor `a` at 2:9", "id.type = intfor `a` declared at 1:5",
                      "E.type = intfor `1` at 1:9"]
        self.assertEqual(page.texts("#answer summary"), derivation)

        page.click("#answer summary", "id.type")
        self.assertEqual(page.texts("#answer summary"), derivation[:2])

        page.click("#tree .node", "Ea < 2")
        self.assertEqual("".join(page.texts("#program .chosen")), "a < 2")
        self.assertEqual(page.texts("#answer h3"), ["E : E1 '<' E2"])

        page.click("#program span", "b")
        self.assertEqual(page.texts("#answer summary")[0], "b.type = intfor `b` declared at 2:5")

        page.click("#reports button", "3:13")
        self.assertEqual(page.texts("#program .chosen"), [MARKUP])

    def test_a_page_opens_at_its_place(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt:2:13", "--html")
        self.assertEqual(page.texts("#answer h3"), ["E : num"])

    def test_a_program_stays_text(self) -> None:
        page = self.open(1, "explain", "notes.ag", "<p>.txt", "--html")
        self.assertEqual(page.texts("#program"), [PROGRAM])
        self.assertEqual(page.texts("#reports button"), [f"3:13: error: not {MARKUP} [type]"])
        self.assertEqual(page.evaluate("[document.title, document.scripts.length]"), ["<p>.txt", 2])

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


if __name__ == "__main__":
    unittest.main()
