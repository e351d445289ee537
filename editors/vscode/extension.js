// Starts a language server of the setting ag.servers when the first file that it serves is open.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = (context) => {
  const waiting = new Map(Object.entries(vscode.workspace.getConfiguration("ag").get("servers")));
  const serve = (document) => {
    for (const [pattern, [command, ...args]] of waiting) {
      // An older version from git has the same path, and must not be checked beside the file.
      const documentSelector = [{ scheme: "file", pattern }];
      if (!vscode.languages.match(documentSelector, document)) continue;
      waiting.delete(pattern);
      const client = new LanguageClient("ag", `ag: ${pattern}`, { command, args }, { documentSelector });
      context.subscriptions.push(client);
      client.start();
    }
  };
  const serveAll = () => vscode.workspace.textDocuments.forEach(serve);
  context.subscriptions.push(
    vscode.workspace.onDidOpenTextDocument(serve),
    vscode.commands.registerCommand("ag.start", serveAll),
  );
  serveAll();
};
