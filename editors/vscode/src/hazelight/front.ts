import { commands, Disposable, languages, SemanticTokensLegend, window } from 'vscode';
import { SCRIPTS, type Server } from '../server';
import { CorrectedColours, OwnColours, UNKNOWN } from './colours';
import { Rename } from './rename';

/** A token type that nothing uses. It shows that a legend is ours. */
const MARKER = 'asl_marker';

const POLL_MS = 500;

/**
 * Keeps our colours and rename in front of those of Hazelight's extension. VS Code asks the newest provider first, and
 * tells nobody when one comes, so we look at whose legend is in front.
 */
export class Front {
  /** These stay when newer ones come: a rename goes to the provider that was in front as its box opened. */
  private readonly lasting: Disposable[] = [];
  private readonly rename: Rename;
  private readonly timer = setInterval(() => void this.look(), POLL_MS);
  private colours: Disposable | undefined;
  private isLooking = false;

  constructor(private readonly server: Server) {
    // These are drawn until there are tokens for the whole file, which takes Hazelight's extension and an engine.
    const colours = new OwnColours(server);
    this.rename = new Rename(server);
    this.lasting.push(
      languages.registerDocumentRangeSemanticTokensProvider(SCRIPTS, colours, colours.legend),
      languages.registerRenameProvider(SCRIPTS, this.rename),
    );
  }

  dispose(): void {
    clearInterval(this.timer);
    this.colours?.dispose();
    Disposable.from(...this.lasting).dispose();
  }

  private async look(): Promise<void> {
    const documents = window.visibleTextEditors.map(editor => editor.document);
    const script = documents.find(({ languageId, uri }) => languageId === 'angelscript' && uri.scheme === 'file');
    if (!script || this.isLooking) return;
    this.isLooking = true;
    try {
      const legend = await commands.executeCommand<SemanticTokensLegend | undefined>('vscode.provideDocumentSemanticTokensLegend', script.uri);
      if (legend?.tokenTypes.includes(UNKNOWN) && !legend.tokenTypes.includes(MARKER)) this.stepInFront(legend);
    } finally {
      this.isLooking = false;
    }
  }

  private stepInFront(theirs: SemanticTokensLegend): void {
    const legend = new SemanticTokensLegend([...theirs.tokenTypes, MARKER], theirs.tokenModifiers);
    const colours = new CorrectedColours(this.server, legend);
    this.lasting.push(languages.registerRenameProvider(SCRIPTS, this.rename));
    this.colours?.dispose();
    this.colours = Disposable.from(
      languages.registerDocumentSemanticTokensProvider(SCRIPTS, colours, legend),
      this.server.onDidRefresh(() => colours.refresh()),
    );
    colours.refresh();
  }
}
