import { commands, workspace, type ExtensionContext } from 'vscode';
import { Expansions, SCHEME } from './expansion';
import { Server } from './server';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = (running = new Server());
  const expansions = new Expansions(server);
  context.subscriptions.push(
    // `asl.openExpansion` is the server's own command, which the client registers.
    commands.registerCommand('asl.showExpansion', () => expansions.show()),
    commands.registerCommand('asl.restartServer', () => server.restart()),
    workspace.registerTextDocumentContentProvider(SCHEME, expansions),
    workspace.onDidSaveTextDocument(document => expansions.refresh(document.uri)),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async change => {
      // The server hears of both only as it starts.
      if (change.affectsConfiguration('asl.path') || change.affectsConfiguration('asl.target')) await server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}
