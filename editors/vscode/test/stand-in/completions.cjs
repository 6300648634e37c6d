// Completes as Hazelight's extension does, in the ways that can change what is typed:
//
// - It has thousands of the engine's names, so nearly every word has a near match.
// - `(` accepts a function, and `.`, `,` and `;` accept a variable.
// - It sees no declaration in a statement that holds a lambda, or in one that is not finished.
// - It does not know that a lambda's head declares names.
// - Some of its answers take longer than a key.
const { setTimeout: sleep } = require('node:timers/promises');
const { CompletionItem, CompletionItemKind: Kind, Position, Range } = require('vscode');

const DELAYS_MS = [0, 20, 0, 60, 10, 0, 200];

const PARTS = `Actor Alpha Angle Blend Bone Bonus Button Camera Colour Confirm Count Distance Effect Fuel Grow Height Hit Index
  Item Last Left Level Loaded Mesh Missing Next Offset Old Part Points Price Range Right Scale Slot Speed Target Text Timer
  Transform Tween Value Vertical Visible Ware Width`.split(/\s+/);
const PAIRS = PARTS.flatMap(first => PARTS.map(second => first + second));

/** What the guide's recipes use and do not declare first. */
const KNOWN_FUNCTIONS = 'Attach Buy Close Equip Explode GetDistanceTo IsValid NewObject PlanCombo RemoveFromParent Search'.split(' ');
const KNOWN_TYPES = 'AActor FName FString FTimerHandle System TArray UButton UObject USceneComponent'.split(' ');
const KEYWORDS = 'auto bool class const delegate event false float for if int nullptr private return struct this true void'.split(' ');

function item(label, kind, sortText, commitCharacters) {
  return Object.assign(new CompletionItem(label, kind), { sortText, commitCharacters });
}

const variable = (name, sortText) => item(name, Kind.Variable, sortText, ['.', ';', ',']);
const method = (name, sortText) => item(name, Kind.Method, sortText, ['(']);

const ENGINE = [
  ...[...PAIRS, 'ActorLocation'].map(name => variable(name, 'j')),
  ...[...PAIRS.map(name => `Get${name}`), ...KNOWN_FUNCTIONS].map(name => method(name, 'k')),
  ...[...PAIRS.map(name => `U${name}`), ...KNOWN_TYPES].map(name => item(name, Kind.Class, 'f', [':'])),
  ...KEYWORDS.map(name => item(name, Kind.Keyword, 'c')),
];

/** What follows the engine's own `.`. An array's methods will do for every type. */
const MEMBERS = ['Add', 'AddUnique', 'Append'].map(name => item(name, Kind.Method, 'b'));

const LAMBDA_HEAD = /(?:[(,=]|return)\s*\[/;
const DECLARATION = /\b(?!return\b|else\b)\w+[>&]* (\w+)(\(?)/g;
const NEW_NAME = /\b(?!return\b|else\b)\w+[>&]* \w*$/;

function complete(document, position) {
  const before = document.getText(new Range(new Position(0, 0), position));
  const statements = before.split(/[;{}]/);
  const unfinished = statements.pop();
  const typed = /\w*$/.exec(unfinished)[0].toLowerCase();
  if (/\.\w*$/.test(unfinished)) return typed.startsWith('a') ? MEMBERS : [];
  if (/::\w*$/.test(unfinished) || (NEW_NAME.test(unfinished) && !LAMBDA_HEAD.test(unfinished))) return [];

  const declared = new Map();
  for (const statement of statements.filter(statement => !LAMBDA_HEAD.test(statement))) {
    for (const [, name, bracket] of statement.matchAll(DECLARATION)) declared.set(name, (bracket ? method : variable)(name, 'a'));
  }
  const ofEngine = ENGINE.filter(({ label }) => !declared.has(label));
  // A type must start with the word. Any other name need only hold it.
  const matches = ({ label, kind }) => kind === Kind.Class ? label.toLowerCase().startsWith(typed) : label.toLowerCase().includes(typed);
  return [...declared.values(), ...ofEngine].filter(matches);
}

let answerCount = 0;

exports.provideCompletionItems = async (document, position) => {
  const items = complete(document, position);
  await sleep(DELAYS_MS[answerCount++ % DELAYS_MS.length]);
  return items;
};
