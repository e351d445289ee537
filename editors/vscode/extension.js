// Starts one language server for each entry of the setting ag.servers.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = (context) => {
  const servers = vscode.workspace.getConfiguration("ag").get("servers");
  for (const [pattern, [command, ...args]] of Object.entries(servers)) {
    const client = new LanguageClient("ag", `ag: ${pattern}`, { command, args }, { documentSelector: [{ pattern }] });
    context.subscriptions.push(client);
    client.start();
  }
};
