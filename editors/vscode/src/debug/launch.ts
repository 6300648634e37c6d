import {
  debug, RelativePattern, Uri, window, workspace,
  type DebugConfiguration, type DebugConfigurationProvider, type WorkspaceFolder,
} from 'vscode';
import { warn } from '../messages';
import { needsProxy, type Server } from '../server';
import { enginePort, type Proxies } from './proxies';

/** The type of Hazelight's debugger. */
export const DEBUGGER = 'angelscript';

const THIS_MACHINE = ['localhost', '127.0.0.1'];

/** Sends each session of Hazelight's debugger through the proxy, in a project that is mirrored. */
export class Launches implements DebugConfigurationProvider {
  constructor(private readonly server: Server, private readonly proxies: Proxies) {}

  async resolveDebugConfiguration(scope: WorkspaceFolder | undefined, given: DebugConfiguration): Promise<DebugConfiguration | undefined> {
    const { port = 0, hostname = 'localhost', debugServer, ...rest } = given as Record<string, unknown>;
    // The proxy reaches only an engine on this machine.
    if (typeof port !== 'number' || !THIS_MACHINE.includes(hostname as string) || this.proxies.isListeningOn(port)) return given;
    const folder = await this.project(scope);
    if (!folder) return given;

    let proxy;
    try {
      proxy = await this.proxies.portFor(folder, port > 0 ? port : enginePort());
    } catch (error) {
      void warn(`Cannot start "asl debug", so stops will show the generated scripts: ${(error as Error).message}`);
      return given;
    }
    // With no launch.json, the given configuration is empty.
    const proxied = { type: DEBUGGER, request: 'launch', name: 'Debug Angelscript', ...rest, port: proxy };
    if (debugServer === undefined) return proxied;

    // Hazelight's provider was asked first. It has made an adapter whose first connection would go straight to the
    // engine, and wait for ever if that is not running. So this launch is dropped for one that has the proxy's port.
    void debug.startDebugging(scope, proxied, { noDebug: given.noDebug === true });
    return undefined;
  }

  /** The folder of the mirrored project that has the active script, another open one, or a script of the workspace. */
  private async project(scope: WorkspaceFolder | undefined): Promise<string | undefined> {
    const documents = [window.activeTextEditor?.document ?? [], workspace.textDocuments].flat();
    const open = documents.filter(document => document.languageId === 'angelscript').map(document => document.uri);
    const inScope = open.filter(script => !scope || workspace.getWorkspaceFolder(script)?.index === scope.index);
    return await this.firstProject(inScope) ?? this.firstProject(await scriptsOfEachProject(scope));
  }

  private async firstProject(scripts: Uri[]): Promise<string | undefined> {
    for (const script of scripts) {
      const setUp = await this.server.setUp(script).catch(() => null);
      if (setUp && needsProxy(setUp)) return setUp.folder;
    }
    return undefined;
  }
}

/** One script from the workspace folder, and one from below each `asl.toml` in it. */
async function scriptsOfEachProject(scope: WorkspaceFolder | undefined): Promise<Uri[]> {
  if (!scope) return [];
  const settings = await workspace.findFiles(new RelativePattern(scope, '**/asl.toml'));
  const folders = [...settings.map(file => Uri.joinPath(file, '..')), scope.uri];
  const found = await Promise.all(folders.map(folder => workspace.findFiles(new RelativePattern(folder, '**/*.as'), undefined, 1)));
  return found.flat();
}
