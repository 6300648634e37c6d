// Has the faults of an extension that knows no lambdas. It skips each line that opens or closes one, takes every name
// for one symbol, follows no `.`, and answers nothing until its engine is connected.
const vscode = require('vscode');

const TYPES = ['as_typename', 'as_local_variable', 'as_parameter', 'as_member_variable', 'as_member_function', 'as_unknown_error'];
const KEYWORDS = ['class', 'event', 'void', 'int', 'float', 'auto', 'return', 'this', 'false'];

function wordsOf(document) {
  const words = [];
  document.getText().split('\n').forEach((text, line) => {
    if (/\]\(|\}.*\);/.test(text)) return;
    for (const match of text.matchAll(/[A-Za-z_]\w*/g)) {
      const before = text.slice(0, match.index);
      const range = new vscode.Range(line, match.index, line, match.index + match[0].length);
      const isDeclared = /\w $/.test(before) && !before.endsWith('return ');
      if (!KEYWORDS.includes(match[0])) words.push({ name: match[0], range, isDeclared, isMember: before.endsWith('.') });
    }
  });
  return words;
}

const nameAt = (document, position) => document.getText(document.getWordRangeAtPosition(position));
const declaredIn = document => new Set(wordsOf(document).filter(word => word.isDeclared).map(word => word.name));

function tokensOf(document, legend) {
  const [builder, declared] = [new vscode.SemanticTokensBuilder(legend), declaredIn(document)];
  for (const { name, range, isMember } of wordsOf(document)) {
    const type = /^[AF][A-Z]/.test(name) ? 'as_typename' : declared.has(name) && !isMember ? 'as_member_variable' : 'as_unknown_error';
    builder.push(range, type);
  }
  return builder.build();
}

async function rename(document, position, newName) {
  const [edit, name] = [new vscode.WorkspaceEdit(), nameAt(document, position)];
  for (const uri of await vscode.workspace.findFiles('**/*.as')) {
    const words = wordsOf(await vscode.workspace.openTextDocument(uri));
    for (const word of words.filter(word => word.name === name && !word.isMember)) edit.replace(uri, word.range, newName);
  }
  return edit;
}

function unusedIn(document) {
  const words = wordsOf(document);
  const isLocal = word => word.isDeclared && word.range.start.character > 8 && /^ {8}/.test(document.lineAt(word.range.start).text);
  return words.filter(word => isLocal(word) && words.filter(other => other.name === word.name).length === 1).map(word =>
    Object.assign(new vscode.Diagnostic(word.range, 'unused', vscode.DiagnosticSeverity.Hint), { tags: [vscode.DiagnosticTag.Unnecessary] }));
}

exports.activate = () => {
  require('./debugger.cjs').register();
  void run();
};

async function run() {
  const [legend, diagnostics] = [new vscode.SemanticTokensLegend(TYPES), vscode.languages.createDiagnosticCollection('stand-in')];
  let isConnected = false;
  const connected = new Promise(resolve => vscode.commands.registerCommand('standIn.connect', resolve)).then(() => {
    isConnected = true;
    const scripts = vscode.workspace.textDocuments.filter(document => document.languageId === 'angelscript');
    for (const document of scripts) diagnostics.set(document.uri, unusedIn(document));
  });
  // A language server takes a while to start, and so comes in front of what was there.
  await new Promise(resolve => vscode.commands.registerCommand('standIn.start', resolve));
  await new Promise(resolve => setTimeout(resolve, 2000));
  vscode.languages.registerDocumentSemanticTokensProvider('angelscript', {
    provideDocumentSemanticTokens: document => connected.then(() => tokensOf(document, legend)),
  }, legend);
  vscode.languages.registerRenameProvider('angelscript', {
    prepareRename: (document, position) => isConnected ? document.getWordRangeAtPosition(position) : undefined,
    provideRenameEdits: (...request) => isConnected ? rename(...request) : undefined,
  });
  vscode.languages.registerCompletionItemProvider('angelscript', require('./completions.cjs'), '.', ':');
  vscode.languages.registerDefinitionProvider('angelscript', {
    provideDefinition: (document, position) => {
      const name = nameAt(document, position);
      return wordsOf(document).filter(word => word.isDeclared && word.name === name).map(word => new vscode.Location(document.uri, word.range));
    },
  });
  vscode.languages.registerReferenceProvider('angelscript', {
    // Its ranges take in the next character too, so VS Code does not see that they are the same as ours.
    provideReferences: (document, position) => wordsOf(document)
      .filter(word => word.name === nameAt(document, position) && !word.isMember)
      .map(({ range }) => new vscode.Location(document.uri, range.with({ end: range.end.translate(0, 1) }))),
  });
  vscode.window.showInformationMessage('The stand-in has started.');
}
