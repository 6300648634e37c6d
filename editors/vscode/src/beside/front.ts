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
  private readonly own: Disposable;
  private readonly timer = setInterval(() => void this.look(), POLL_MS);
  private providers: Disposable;
  private isLooking = false;

  constructor(private readonly server: Server) {
    // These are drawn until there are tokens for the whole file, which takes Hazelight's extension and an engine.
    const colours = new OwnColours(server);
    this.own = languages.registerDocumentRangeSemanticTokensProvider(SCRIPTS, colours, colours.legend);
    this.providers = languages.registerRenameProvider(SCRIPTS, new Rename(server));
  }

  dispose(): void {
    clearInterval(this.timer);
    Disposable.from(this.own, this.providers).dispose();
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
    this.providers.dispose();
    this.providers = Disposable.from(
      languages.registerDocumentSemanticTokensProvider(SCRIPTS, colours, legend),
      languages.registerRenameProvider(SCRIPTS, new Rename(this.server)),
      this.server.onDidRefresh(() => colours.refresh()),
    );
    colours.refresh();
  }
}
