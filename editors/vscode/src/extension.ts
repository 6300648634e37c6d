import { commands, debug, Position, tasks, Uri, window, workspace, type ExtensionContext, type TextDocument } from 'vscode';
import { fetchApi } from './api';
import { EngineErrors } from './debug/errors';
import { DEBUGGER, Launches } from './debug/launch';
import { Proxies } from './debug/proxies';
import { goToDefinition } from './hazelight/definition';
import { undoDimming } from './hazelight/dimming';
import { withoutDuplicates } from './hazelight/duplicates';
import { Front } from './hazelight/front';
import { Expansions, SCHEME } from './expansion';
import { inform } from './messages';
import { Outputs } from './mirror/outputs';
import { WatchTasks } from './mirror/tasks';
import { PROBLEMS } from './mirror/watcher';
import { Offers } from './offers';
import { firstFolder } from './program';
import { Server, type SetUp } from './server';

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server: Server = new Server({
    ...withoutDuplicates(),
    // The server's own way to show an expansion is a temporary file, which could be edited.
    async executeCommand(command, args, next): Promise<unknown> {
      if (command !== 'asl.openExpansion') return next(command, args) as unknown;
      const [uri, { line, character }] = args as [string, Position];
      return expansions.show(Uri.parse(uri), new Position(line, character));
    },
  });
  running = server;
  const proxies = new Proxies();
  const engineErrors = new EngineErrors(server, proxies);
  const expansions = new Expansions(server);
  const watches = new WatchTasks(proxies, context.workspaceState);
  const outputs = new Outputs(server);
  const offers = new Offers(server, watches, outputs, context.workspaceState);

  /** Runs `act` in the project of the active script, or else in the first folder. */
  async function inProject(act: (folder: string) => Promise<void>): Promise<void> {
    const folder = (await activeSetUp(server))?.folder ?? firstFolder();
    if (folder) await act(folder);
    else void inform('Open a folder of scripts first.');
  }

  async function start(): Promise<void> {
    await server.restartIfNeeded();
    if (workspace.textDocuments.some(isScript)) await server.startOnce();
    // Running a task waits for this extension to be active, so it cannot be awaited here.
    void watches.resume();
    void offers.consider(window.activeTextEditor);
    void engineErrors.consider(window.activeTextEditor);
  }

  context.subscriptions.push(
    new Front(server),
    undoDimming(server),
    watches,
    PROBLEMS,
    engineErrors,
    proxies,
    debug.registerDebugConfigurationProvider(DEBUGGER, new Launches(server, proxies)),
    commands.registerCommand('asl.showExpansion', () => expansions.showActive()),
    commands.registerCommand('asl.restartServer', () => server.restart()),
    commands.registerCommand('asl.fetchApi', () => inProject(fetchApi)),
    commands.registerCommand('asl.watch', () => inProject(folder => watches.start(folder))),
    commands.registerCommand('asl.stopWatching', () => watches.stopAll()),
    commands.registerCommand('asl.restartWatcher', (folder: string) => watches.restart(folder)),
    commands.registerCommand('asl.openSource', () => outputs.showSource(window.activeTextEditor)),
    commands.registerCommand('asl.goToDefinition', () => goToDefinition(server)),
    commands.registerCommand('asl.addMissingCaptures', () => applySourceAction('source.addMissingCaptures')),
    commands.registerCommand('asl.removeUnusedCaptures', () => applySourceAction('source.removeUnusedCaptures')),
    tasks.registerTaskProvider('asl', watches),
    window.onDidChangeActiveTextEditor(editor => offers.consider(editor)),
    workspace.registerTextDocumentContentProvider(SCHEME, expansions),
    workspace.onDidOpenTextDocument(document => isScript(document) && server.startOnce()),
    workspace.onDidSaveTextDocument(document => expansions.refresh(document.uri)),
    workspace.onDidGrantWorkspaceTrust(start),
    workspace.onDidChangeConfiguration(async change => {
      // A process hears of both only as it starts.
      if (!change.affectsConfiguration('asl.path') && !change.affectsConfiguration('asl.target')) return;
      watches.restartRunning();
      await server.restartIfNeeded();
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  await running?.shutDown();
}

function isScript(document: TextDocument): boolean {
  return document.languageId === 'angelscript';
}

async function activeSetUp(server: Server): Promise<SetUp | null> {
  const document = window.activeTextEditor?.document;
  return document && isScript(document) ? server.setUp(document.uri).catch(() => null) : null;
}

async function applySourceAction(kind: string): Promise<void> {
  await commands.executeCommand('editor.action.sourceAction', { kind, apply: 'first' });
}
