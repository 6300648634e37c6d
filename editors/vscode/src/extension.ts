import { commands, tasks, Uri, window, workspace, type ExtensionContext } from 'vscode';
import { fetchApi } from './api';
import { undoDimming } from './hazelight/dimming';
import { withoutDuplicates } from './hazelight/duplicates';
import { Front } from './hazelight/front';
import { Expansions, SCHEME } from './expansion';
import { Offers } from './offers';
import { firstFolder } from './program';
import { Server, type SetUp } from './server';
import { PROBLEMS, WatchTasks } from './watch';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = (running = new Server(withoutDuplicates()));
  const [expansions, watches] = [new Expansions(server), new WatchTasks()];
  const offers = new Offers(server, watches, context.workspaceState);

  /** Runs `act` in the project of the active script, or else in the first folder. */
  async function inProject(act: (folder: string) => Promise<void>): Promise<void> {
    const folder = (await activeSetUp(server))?.folder ?? firstFolder();
    if (folder) await act(folder);
    else void window.showInformationMessage('Open a folder of scripts first.');
  }

  context.subscriptions.push(
    new Front(server),
    undoDimming(server),
    PROBLEMS,
    // `asl.openExpansion` is the server's own command, which the client registers.
    commands.registerCommand('asl.showExpansion', () => expansions.show()),
    commands.registerCommand('asl.restartServer', () => server.restart()),
    commands.registerCommand('asl.fetchApi', () => inProject(fetchApi)),
    commands.registerCommand('asl.watch', () => inProject(folder => watches.start(folder))),
    commands.registerCommand('asl.openSource', () => openSource(server)),
    tasks.registerTaskProvider('asl', watches),
    window.onDidChangeActiveTextEditor(editor => offers.consider(editor)),
    workspace.registerTextDocumentContentProvider(SCHEME, expansions),
    workspace.onDidSaveTextDocument(document => expansions.refresh(document.uri)),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async change => {
      // The server hears of both only as it starts.
      if (change.affectsConfiguration('asl.path') || change.affectsConfiguration('asl.target')) await server.restart();
    }),
  );
  await server.restart();
  void offers.consider(window.activeTextEditor);
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}

async function activeSetUp(server: Server): Promise<SetUp | null> {
  const document = window.activeTextEditor?.document;
  return document?.languageId === 'angelscript' ? server.setUp(document.uri).catch(() => null) : null;
}

/** An output has the lines of its source, so the cursor stays where it is. */
async function openSource(server: Server): Promise<void> {
  const source = (await activeSetUp(server))?.source;
  if (source) await window.showTextDocument(Uri.file(source), { selection: window.activeTextEditor?.selection });
  else void window.showInformationMessage('This file is not an output of asl.');
}
