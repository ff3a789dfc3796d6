// Starts `zx81 lsp` and `zx81 dap`, which do all the work.

import { existsSync } from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("zx81", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(command(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    vscode.debug.registerDebugConfigurationProvider("zx81", { resolveDebugConfiguration }),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("zx81.path") && startServer()),
  );
  void startServer();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

function command(): string {
  return vscode.workspace.getConfiguration("zx81").get<string>("path") || "zx81";
}

async function startServer(): Promise<void> {
  await deactivate();
  client = new LanguageClient(
    "zx81",
    "ZX81",
    { command: command(), args: ["lsp"] },
    { documentSelector: [{ language: "zx81-basic" }, { language: "zxtest" }] },
  );
  try {
    await client.start();
  } catch {
    const message = `Cannot run "${command()} lsp". Put zx81 on the PATH, or set zx81.path.`;
    if (await vscode.window.showErrorMessage(message, "Open the setting")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "zx81.path");
    }
  }
}

/** With no launch.json, F5 gives an empty configuration. */
function resolveDebugConfiguration(
  _folder: vscode.WorkspaceFolder | undefined,
  configuration: vscode.DebugConfiguration,
): vscode.DebugConfiguration | undefined {
  if (configuration.request) return configuration;
  const document = vscode.window.activeTextEditor?.document;
  const program = document && !document.isUntitled ? programOf(document) : undefined;
  if (program) return { ...configuration, type: "zx81", request: "launch", name: path.basename(program), program };
  void vscode.window.showErrorMessage("Open a saved listing, or a source with a .bas or .p of its name beside it.");
  return undefined;
}

function programOf(document: vscode.TextDocument): string | undefined {
  if (document.languageId === "zx81-basic") return document.fileName;
  const { dir, name } = path.parse(document.fileName);
  return [".bas", ".p"].map((ext) => path.format({ dir, name, ext })).find((file) => existsSync(file));
}
