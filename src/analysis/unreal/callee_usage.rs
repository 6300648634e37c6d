//! What the functions of a script do with a delegate that they are given.
//!
//! ```angelscript
//! void Run(FJob Job) { Job.Execute(); }          // Only calls it, so there is nothing to report.
//! void Twice(FJob Job) { Run(Job); Run(Job); }   // `PassedTo` the parameter of `Run`.
//! void Add(FJob Job) { Waiting.Add(Job); }       // `Kept`, like every use that is not understood.
//! ```

use std::sync::Arc;

use crate::analysis::context::{Context, File};
use crate::analysis::place::{Place, members_of};
use crate::analysis::scopes::Scopes;
use crate::analysis::typing::Types;
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::ast::{Call, Function, Macro, Member, NamedArgument, View, text_of};
use crate::syntax::{DeclarationId, Fact, Field, Kind, LambdaSyntax, Node};

/// One parameter of every function that has this name and this type there. Any of them may override another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct DelegateParameter {
    pub function: String,
    index: usize,
    /// The type's name, with no namespace.
    delegate: String,
    /// Whether a script that was not seen could override the function that the call resolved to.
    pub can_be_overridden: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ParameterUse {
    Kept,
    PassedTo(DelegateParameter),
}

impl DelegateParameter {
    /// There is none unless a script declares the function, and the parameter's type is a plain name.
    pub fn of(function: Symbol<'_>, index: usize) -> Option<Self> {
        let ty = &function.signature()?.parameters.get(index)?.ty;
        if !function.is_from_script() || !function.is_function() || !is_plain_name(ty) {
            return None;
        }
        let can_be_overridden = function.owner().is_some_and(|owner| {
            let is_struct = owner.class().is_some_and(|class| class.is_struct);
            !is_struct && !owner.has_word("final") && !function.has_word("final")
        });
        let delegate = ty.unqualified_name().to_owned();
        Some(Self { function: function.name.clone(), index, delegate, can_be_overridden })
    }

    /// The facts of a script that may declare such a function.
    fn facts(&self) -> [Fact<'_>; 2] {
        let function = self.function.as_bytes();
        [Fact::Takes { function, ty: self.delegate.as_bytes() }, Fact::TakesAnything { function }]
    }

    /// Each use with its script. Those of `file` come first.
    pub fn uses_in_every_script(&self, file: File<'_>) -> Vec<(ParameterUse, Arc<str>)> {
        let mut uses = Vec::new();
        if self.facts().into_iter().any(|fact| file.symbols.has_fact(fact, file.text)) {
            let path = Arc::<str>::from(file.symbols.path);
            uses.extend(self.uses_in(file).into_iter().map(|found| (found, path.clone())));
        }
        let question = format!("uses of parameter {} of {}({})", self.index, self.function, self.delegate);
        let (options, language) = (file.options, file.language);
        uses.extend(file.symbols.survey(&question, &self.facts(), |script, symbols| {
            self.uses_in(File::new(script, symbols, options, language))
        }));
        uses
    }

    fn uses_in(&self, file: File<'_>) -> Vec<ParameterUse> {
        match self.callees_in(file) {
            Some(callees) => callees.into_iter().map(ParameterUse::PassedTo).collect(),
            None => vec![ParameterUse::Kept],
        }
    }

    /// The parameters that a script passes this one on to. As in the methods below, `None` means that it may be kept.
    fn callees_in(&self, file: File<'_>) -> Option<Vec<Self>> {
        let mut callees = Vec::new();
        for id in self.declarations_in(file)? {
            let parsed = file.script.parse(id).ok()?;
            if parsed.error.is_some() || parsed.tree.root().has_error() {
                return None;
            }
            for function in members_of(&parsed.tree).into_iter().filter_map(Function::of) {
                if text_of(function.name()) == self.function {
                    callees.extend(self.callees_of(file, id, function)?);
                }
            }
        }
        Some(callees)
    }

    /// The declarations that may be such a function.
    fn declarations_in(&self, file: File<'_>) -> Option<Vec<DeclarationId>> {
        let outline = &file.script.outline;
        let mut ids = Vec::new();
        for fact in self.facts() {
            for &offset in file.script.heads_with(fact) {
                let id = outline.at(offset)?;
                // The parser reads all branches of an `#if`, so it may see a head that no build has.
                if matches!(fact, Fact::TakesAnything { .. }) && outline.declarations[id].head().contains(offset) {
                    return None;
                }
                ids.push(id);
            }
        }
        ids.sort_unstable();
        ids.dedup();
        // The script's summary has one of the facts. If its text has none, it has changed or cannot be read any more.
        if ids.is_empty() { None } else { Some(ids) }
    }

    fn callees_of<'t>(&self, file: File<'t>, id: DeclarationId, function: Function<'t>) -> Option<Vec<Self>> {
        let Some(parameter) = function.parameters().nth(self.index) else { return Some(Vec::new()) };
        if WrittenType::of_part(parameter.ty()).unqualified_name() != self.delegate {
            return Some(Vec::new());
        }
        if !function.node.children().filter_map(Macro::of).all(has_only_harmless_specifiers) {
            return None;
        }
        let name = text_of(parameter.name());
        let mut passed = Vec::new();
        for token in function.body()?.subtree().filter(|node| node.is_leaf() && node.text() == name) {
            let is_label = token.role() == Field::Name && token.parent_if(Kind::NamedArgument).is_some();
            if !matches!(token.kind(), Kind::Identifier | Kind::TypeIdentifier) || is_label {
                continue;
            }
            if token.ancestors().any(|node| node.is(Kind::LambdaExpression)) {
                return None;
            }
            let method = text_of(Member::around(token).and_then(Member::member));
            if !matches!(method, "Execute" | "ExecuteIfBound" | "IsBound") {
                passed.push(token);
            }
        }
        if passed.is_empty() {
            return Some(Vec::new());
        }
        let place = Place::new(file.script, file.symbols.own, id, function.node);
        let scopes = Scopes::new(function.node, &LambdaSyntax::all_in(function.node), file.conditions, None);
        let types = Types::new(Context { file, place: &place, scopes: &scopes });
        let mut callees = Vec::new();
        for value in passed {
            callees.extend(self.receivers_of(&types, value)?);
        }
        Some(callees)
    }

    /// The parameters that an argument may be given to, if each is a script function's and has this very type.
    fn receivers_of<'t>(&self, types: &Types<'_, 't>, value: Node<'t>) -> Option<Vec<Self>> {
        let value = value.with_parentheses();
        let argument = NamedArgument::around(value).map_or(value, |named| named.node);
        let call = types.resolve_call(Call::around(argument.parent_if(Kind::ArgumentList)?)?.node);
        let position = call.index_of(argument)?;
        let mut receivers = Vec::new();
        for (candidate, _) in types.best_candidates(&call) {
            let function = candidate.overload.member()?.symbol;
            // A mixin has its receiver before the parameters that arguments are for.
            let first = function.signature()?.parameters.len() - candidate.overload.parameters().len();
            let receiver = Self::of(function, first + candidate.slots[position].parameter()?)?;
            if receiver.delegate != self.delegate {
                return None;
            }
            receivers.push(receiver);
        }
        if receivers.is_empty() || call.may_be_hidden { None } else { Some(receivers) }
    }
}

fn is_plain_name(ty: &WrittenType) -> bool {
    ty.arguments.is_empty() && ty.suffixes.is_empty()
}

/// Whether a `UFUNCTION` runs its own body, at once. A Blueprint may override an event, and a network call runs later.
fn has_only_harmless_specifiers(found: Macro<'_>) -> bool {
    const HARMLESS: [&str; 13] = [
        "BlueprintCallable",
        "NotBlueprintCallable",
        "BlueprintPure",
        "BlueprintProtected",
        "BlueprintAuthorityOnly",
        "CallInEditor",
        "Category",
        "DevFunction",
        "DisplayName",
        "Exec",
        "Keywords",
        "Meta",
        "ToolTip",
    ];
    let arguments = found.argument_list().into_iter().flat_map(Node::children);
    let starts_specifier = |node: &Node<'_>| {
        node.is(Kind::Identifier) && node.previous_token().is_some_and(|before| matches!(before.text(), "(" | ","))
    };
    arguments.filter(starts_specifier).all(|name| HARMLESS.iter().any(|known| known.eq_ignore_ascii_case(name.text())))
}
