//! A local and its copies in lambdas, taken as one name.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::document::Document;
use crate::analysis::scopes::{CaptureOrigin, Scopes, VariableId};
use crate::analysis::{Context, Draft, Position};
use crate::diagnostic::TextEdit;
use crate::symbols::{Project, WrittenType};
use crate::syntax::ast::{self, Call, NamedArgument, View, last_name};
use crate::syntax::{Field, Fragment, Kind, Node, Script, scan};

/// Why a rename cannot be done. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenameError(String);

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RenameError {}

impl Document {
    /// The name in the declaration of the local at `offset`. For a capture that is the local that it copies.
    pub fn definition(&self, offset: usize, project: &Project) -> Option<Range<usize>> {
        self.in_function(project, offset, |_, analysis| {
            let function = &analysis.function;
            let (_, id) = variable_at(&function.scopes, offset)?;
            let originals = function.scopes.originals(id).into_iter();
            originals.filter_map(|id| declared_name(&function.scopes, id)).map(Node::span).min().map(Into::into)
        })
    }

    /// Every mention of the local at `offset`, in order: its declaration, capture lists, bodies and format strings.
    pub fn references(&self, offset: usize, project: &Project) -> Vec<Range<usize>> {
        let find = |function: &Draft<'_>| {
            let family = family(&function.scopes, variable_at(&function.scopes, offset)?.1);
            Some(mentions(function, &family).iter().map(|name| name.span().into()).collect())
        };
        self.in_function(project, offset, |_, analysis| find(&analysis.function)).unwrap_or_default()
    }

    /// Edits that rename the local at `offset`. A function's parameter is refused if a call names it.
    pub fn rename(&self, offset: usize, new_name: &str, project: &Project) -> Result<Vec<TextEdit>, RenameError> {
        if !is_name(new_name) {
            return Err(RenameError(format!("`{new_name}` is not a name")));
        }
        let rename = |cx: Context<'_, '_>, function: &Draft<'_>| {
            let scopes = &function.scopes;
            let family = family(scopes, variable_at(scopes, offset)?.1);
            let names = mentions(function, &family);
            let is_type = cx.resolve(&WrittenType::named(new_name)).declaration().is_some();
            if is_type || is_taken(scopes, &family, &names, new_name) {
                return Some(Err(RenameError(format!("`{new_name}` already means something where this is in scope"))));
            }
            if let Some(place) = self.call_that_names(function, &family, project) {
                return Some(Err(RenameError(format!("{place} passes that parameter by name"))));
            }
            // A capture of a member must go on naming the member.
            let copies_member = |name: Node<'_>| {
                let is_it = |&id: &VariableId| {
                    matches!(scopes.variables[id].capture, Some(CaptureOrigin::Outside))
                        && declared_name(scopes, id) == Some(name)
                };
                family.iter().any(is_it)
            };
            let edit = |&name: &Node<'_>| {
                TextEdit::replace(
                    name.span(),
                    if copies_member(name) { format!("{new_name} = {}", name.text()) } else { new_name.to_owned() },
                )
            };
            Some(Ok(names.iter().filter(|name| name.text() != new_name).map(edit).collect()))
        };
        self.in_function(project, offset, |cx, analysis| rename(cx, &analysis.function))
            .unwrap_or_else(|| Err(RenameError("only locals can be renamed".to_owned())))
    }

    /// Where a function of this one's name is called with a named argument for a parameter of the family.
    fn call_that_names(&self, function: &Draft<'_>, family: &[VariableId], project: &Project) -> Option<String> {
        let mut variables = family.iter().map(|&id| &function.scopes.variables[id]);
        let parameter =
            variables.find(|variable| variable.frame.is_none() && variable.declaration.is(Kind::Parameter))?;
        let callee = parameter.declaration.ancestors().find_map(ast::Function::of)?.name()?.text();
        let line_in = |script: &Script<'_>| {
            script.outline.holding(script.find([callee])).into_iter().find_map(|id| {
                let parsed = script.parse(id).ok()?;
                let calls = parsed.tree.root().subtree().filter_map(Call::of);
                let arguments =
                    calls.filter(|call| call.callee().map(last_name) == Some(callee)).flat_map(Call::arguments);
                let mut names = arguments.filter_map(NamedArgument::of).filter_map(NamedArgument::name);
                names.find(|name| name.text() == parameter.name).map(|name| script.lines.row(name.start()) + 1)
            })
        };
        if let Some(line) = line_in(&self.script) {
            return Some(format!("line {line}"));
        }
        let with_parameter: BTreeSet<_> = project.mentioning(parameter.name, &self.path).into_iter().collect();
        let mut paths = project.mentioning(callee, &self.path).into_iter().filter(|path| with_parameter.contains(path));
        paths.find_map(|path| Some(format!("line {} of {path}", line_in(&Script::new(project.text_of(path).into()))?)))
    }
}

/// Words that either dialect keeps for itself, though the grammar lets them be names.
const KEYWORDS: &[&str] = &[
    "access", "Cast", "float32", "float64", "in", "inout", "local", "mixin", "null", "nullptr", "out", "struct", "this",
];

pub(super) fn is_name(word: &str) -> bool {
    let is_word = !word.is_empty() && word.bytes().all(scan::is_word_byte);
    is_word
        && !KEYWORDS.contains(&word)
        && Fragment::whole(&format!("int {word};")).is_ok_and(|fragment| !fragment.has_error())
}

/// Whether `new_name` is written, as anything but a member or an argument's name, where the family is in scope.
fn is_taken(scopes: &Scopes<'_>, family: &[VariableId], names: &[Node<'_>], new_name: &str) -> bool {
    let opens_scope = |node: &Node<'_>| {
        use Kind::{Block, ForStatement, ForeachStatement, LambdaExpression, RangeForStatement, SwitchBody};
        node.kind().is_function()
            || matches!(
                node.kind(),
                Block | ForStatement | RangeForStatement | ForeachStatement | SwitchBody | LambdaExpression
            )
    };
    let own_scopes = family.iter().filter_map(|&id| declared_name(scopes, id)?.ancestors().find(opens_scope));
    let clashes = |node: Node<'_>| {
        let is_argument_name = node.role() == Field::Name
            && node
                .parent()
                .is_some_and(|parent| matches!(parent.kind(), Kind::NamedArgument | Kind::ScopedIdentifier));
        node.is(Kind::Identifier) && node.text() == new_name && !is_argument_name && !names.contains(&node)
    };
    // An outer local of that name would be hidden, which the compiler warns of.
    let hides = |scope: Node<'_>| {
        let outer = scopes.variables.iter().filter(|variable| {
            variable.name == new_name && !names.contains(&variable.declared_name().unwrap_or(variable.declaration))
        });
        outer
            .filter_map(|variable| variable.declaration.ancestors().find(opens_scope))
            .any(|outer| outer.contains(scope))
    };
    own_scopes.into_iter().any(|scope| scope.subtree().any(clashes) || hides(scope))
}

/// Whether a variable could hide `word` at a node. A variable of a lambda hides nothing outside that lambda.
#[cfg(feature = "cli")]
pub(super) fn could_be_hidden<'t>(scopes: &Scopes<'t>, node: Node<'t>, word: &str) -> bool {
    let mut namesakes = scopes.variables.iter().filter(|variable| variable.name == word);
    namesakes.any(|variable| variable.frame.is_none_or(|lambda| scopes.lambdas[lambda].syntax.node.contains(node)))
}

pub(super) fn declared_name<'t>(scopes: &Scopes<'t>, id: VariableId) -> Option<Node<'t>> {
    let variable = &scopes.variables[id];
    match variable.entry() {
        Some(entry) if entry.node.is(Kind::This) => Some(entry.node),
        _ => variable.declared_name(),
    }
}

/// The name that `offset` is in or just after, and its variable.
pub(super) fn variable_at<'t>(scopes: &Scopes<'t>, offset: usize) -> Option<(Node<'t>, VariableId)> {
    scopes.variables.iter_enumerated().find_map(|(id, variable)| {
        let mut names = declared_name(scopes, id).into_iter().chain(variable.uses.iter().copied());
        Some((names.find(|name| name.start() <= offset && offset <= name.end())?, id))
    })
}

/// The variable that this very node declares or uses.
pub(super) fn variable_named_by<'t>(scopes: &Scopes<'t>, name: Node<'t>) -> Option<VariableId> {
    variable_at(scopes, name.start()).filter(|&(found, _)| found == name).map(|(_, id)| id)
}

/// The variables that must share a name with this one: copies, originals, and its twins in other `#if` branches.
fn family(scopes: &Scopes<'_>, id: VariableId) -> Vec<VariableId> {
    let name = scopes.variables[id].name;
    let namesakes = scopes.variables.iter_enumerated().filter(|(_, variable)| variable.name == name);
    let mut groups: Vec<Vec<VariableId>> = Vec::new();
    for (id, variable) in namesakes {
        groups.push([&[id], variable.sources()].concat());
        groups.extend(
            variable.uses.iter().map(|&name| scopes.meaning(name)).filter(|twins| twins.len() > 1).map(<[_]>::to_vec),
        );
    }
    let mut family = vec![id];
    while let Some(index) = groups.iter().position(|group| group.iter().any(|id| family.contains(id))) {
        let new: Vec<_> = groups.swap_remove(index).into_iter().filter(|id| !family.contains(id)).collect();
        family.extend(new);
    }
    family
}

fn mentions<'t>(function: &Draft<'t>, family: &[VariableId]) -> Vec<Node<'t>> {
    let mut names = Vec::new();
    for &id in family {
        let variable = &function.scopes.variables[id];
        names.extend(declared_name(&function.scopes, id).into_iter().chain(variable.uses.iter().copied()));
        // A callable local's parameter may be named in its calls.
        if !variable.declaration.is(Kind::Parameter) {
            continue;
        }
        for at in variable.frame.into_iter().flat_map(|lambda| function.uses_of(lambda)) {
            if let Position::Called(call) = at.position {
                let argument_names = call.arguments().filter_map(NamedArgument::of).filter_map(NamedArgument::name);
                names.extend(argument_names.filter(|name| name.text() == variable.name));
            }
        }
    }
    names.sort_by_key(|name| name.id());
    names.dedup();
    names
}
