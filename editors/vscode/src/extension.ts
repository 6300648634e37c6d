import { commands, debug, tasks, window, workspace, type ExtensionContext } from 'vscode';
import { fetchApi } from './api';
import { EngineErrors } from './debug/errors';
import { DEBUGGER, Launches } from './debug/launch';
import { Proxies } from './debug/proxies';
import { undoDimming } from './hazelight/dimming';
import { withoutDuplicates } from './hazelight/duplicates';
import { Front } from './hazelight/front';
import { Expansions, SCHEME } from './expansion';
import { Offers } from './offers';
import { showSourceOf } from './outputs';
import { firstFolder } from './program';
import { Server, type SetUp } from './server';
import { PROBLEMS, WatchTasks } from './watch';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = (running = new Server(withoutDuplicates()));
  const proxies = new Proxies();
  const engineErrors = new EngineErrors(server, proxies);
  const [expansions, watches] = [new Expansions(server), new WatchTasks(proxies)];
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
    engineErrors,
    proxies,
    debug.registerDebugConfigurationProvider(DEBUGGER, new Launches(server, proxies)),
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
  void engineErrors.consider(window.activeTextEditor);
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}

async function activeSetUp(server: Server): Promise<SetUp | null> {
  const document = window.activeTextEditor?.document;
  return document?.languageId === 'angelscript' ? server.setUp(document.uri).catch(() => null) : null;
}

async function openSource(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const source = (await activeSetUp(server))?.source;
  if (editor && source) await showSourceOf(editor, source);
  else void window.showInformationMessage('This file is not an output of asl.');
}
