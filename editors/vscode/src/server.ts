import { execFile, type ExecFileException } from 'node:child_process';
import { promisify } from 'node:util';
import { commands, window, workspace, type Uri } from 'vscode';
import { LanguageClient } from 'vscode-languageclient/node';

const NAME = 'AngelScript Lambdas';

/** The `asl lsp` process, and the client that talks to it. */
export class Server {
  private readonly output = window.createOutputChannel(NAME);
  /** Each restart chains onto the last, so that two in quick succession cannot leave two servers. */
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  async restart(): Promise<void> {
    this.client = this.client.then(stop).then(() => this.start());
    await this.client;
  }

  async expand(source: Uri): Promise<string> {
    const client = await this.client;
    if (!client?.isRunning()) {
      throw new Error(workspace.isTrusted
        ? 'the language server is not running. Try "asl: Restart Server".'
        : 'the language server runs only in a trusted workspace.');
    }
    const textDocument = { uri: client.code2ProtocolConverter.asUri(source) };
    return (await client.sendRequest<{ text: string }>('asl/expand', { textDocument })).text;
  }

  async shutDown(): Promise<void> {
    await this.client.then(stop);
    this.output.dispose();
  }

  private async start(): Promise<LanguageClient | undefined> {
    // A workspace can set `asl.path`, and so choose the program that runs.
    if (!workspace.isTrusted) return undefined;

    const settings = workspace.getConfiguration('asl');
    const command = settings.get<string>('path')?.trim() || 'asl';
    const cwd = workspace.workspaceFolders?.find(folder => folder.uri.scheme === 'file')?.uri.fsPath;
    try {
      // Left to itself, the client reports a missing or wrong program several times over, and names no cure.
      await promisify(execFile)(command, ['lsp', '--help'], { cwd, timeout: 15_000 });
    } catch (error) {
      void this.reportFailure(command, error as ExecFileException);
      return undefined;
    }

    const client = new LanguageClient('asl', NAME, { command, args: ['lsp'], options: { cwd } }, {
      documentSelector: ['file', 'untitled'].map(scheme => ({ scheme, language: 'angelscript' })),
      outputChannel: this.output,
      initializationOptions: {
        // VS Code does not merge these two: ours would replace those of Hazelight's extension.
        semanticTokens: false,
        rename: false,
        target: settings.get<string | null>('target') ?? undefined,
      },
    });
    // The client has already shown why it failed.
    return client.start().then(() => client, () => undefined);
  }

  private async reportFailure(command: string, error: ExecFileException): Promise<void> {
    this.output.appendLine(error.message);
    const problem = error.code === 'ENOENT'
      ? `"${command}" was not found`
      : `"${command} lsp" does not run (the output channel "${NAME}" says why)`;
    const message = `Cannot start the lambda language server: ${problem}. Install asl on PATH, or set "asl.path" to it.`;
    if (await window.showErrorMessage(message, 'Open Setting')) {
      await commands.executeCommand('workbench.action.openSettings', 'asl.path');
    }
  }
}

async function stop(client: LanguageClient | undefined): Promise<void> {
  // This fails when the server has hung or died, which is when a restart matters most. The client logs it.
  await client?.dispose().catch(() => undefined);
}
