// Activates the unpacked extension in the folder given, with stand-ins for VS Code and for the client.
const assert = require("assert");
const Module = require("module");
const path = require("path");

const folder = path.resolve(process.argv[2]);
const client = "vscode-languageclient/node";
assert(require.resolve(client, { paths: [folder] }).startsWith(folder), "the package lacks its client");

const started = [];
let open;
const servers = { "**/*.ag": ["agc", "lsp"], "**/*.crx": ["crux-check", "--lsp"] };
const standIns = {
  vscode: {
    commands: { registerCommand() {} },
    languages: {
      match: ([{ scheme, pattern }], uri) => uri.startsWith(scheme ?? "") && uri.endsWith(path.extname(pattern)),
    },
    workspace: {
      getConfiguration: () => ({ get: () => servers }),
      textDocuments: ["file:/notes.txt", "git:/old.crx"],
      onDidOpenTextDocument: (listener) => (open = listener),
    },
  },
  [client]: {
    LanguageClient: function (id, name, { command }, { documentSelector }) {
      this.start = () => started.push(`${command} for ${documentSelector[0].scheme}`);
    },
  },
};
const load = Module._load;
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);

require(folder).activate({ subscriptions: [] });
assert.deepStrictEqual(started, []);
["file:/a.ag", "file:/b.ag"].forEach(open);
assert.deepStrictEqual(started, ["agc for file"]);
console.log("ok: a server starts once, for the first file that it serves");
