// Runs the TextMate grammar in the engine that VS Code uses. The arguments are the grammar, and then specs.
const assert = require("assert");
const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const [grammarFile, ...specs] = process.argv.slice(2);

// A line, a piece of it, and the start of that piece's innermost scope.
const cases = [
  ["token s = /[/]\\/'/; // note", "/[/]\\/'/", "string.regexp"],
  ["token s = /[/]\\/'/; // note", "// note", "comment"],
  ["fn f(t: Text): Bool = t is /['{]/;", "/['{]/", "string.regexp"],
  ["type int;", "type", "storage.type"],
  ["syn type: Type;", "Type", "support.type"],
  ["E \"a sum\" : @sum E1 '\\'' E2;", "E", "entity.name.type"],
  ["E \"a sum\" : @sum E1 '\\'' E2;", "'\\''", "string.quoted.single"],
  ["E : id { E.type = a / b / c; } ;", "type", "variable.other.property"],
  ["fn f(): Text = \"a {g(\"}\")} b\";", "g", "entity.name.function"],
  ["fn f(): Text = \"a {g(\"}\")} b\";", " b", "string.quoted.double"],
  ["prelude \"class A { if }\";", "class A { if }", "string.quoted.double"],
  ["test \"{\" ``a ` [|b|]`` error;", "[|", "constant.other"],
];

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer);
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarFile, "utf8"), grammarFile),
  }).loadGrammar("source.ag");

  for (const [line, piece, scope] of cases) {
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    const token = tokens.find((each) => line.slice(each.startIndex, each.endIndex) === piece);
    assert.ok(token?.scopes.at(-1).startsWith(scope), `in ${line}, ${piece} is ${token?.scopes.at(-1)}, not ${scope}`);
  }
  for (const spec of specs) {
    const lines = fs.readFileSync(spec, "utf8").split("\n");
    const state = lines.reduce((before, line) => grammar.tokenizeLine(line, before).ruleStack, textmate.INITIAL);
    assert.equal(state.depth, 1, `${spec} leaves a string or a block open`);
  }
  console.log(`ok: ${cases.length} pieces and ${specs.length} specs`);
}

main();
