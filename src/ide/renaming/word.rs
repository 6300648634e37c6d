//! What a rename does with one word of a script. Each error is a reason to rename nothing.

use crate::analysis::{NameUse, Types, name_use};
use crate::diagnostic::TextEdit;
use crate::ide::meanings::{
    call_named_by, copied_members, is_argument_name, is_operator, named_in_place_of, receiver_of, with_qualifier,
};
use crate::ide::navigation::{could_be_hidden, variable_named_by};
use crate::ide::references::{Entity, MentionRole, name_starting_at, symbols_for};
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::ast::{Call, Scoped, View, last_name};
use crate::syntax::{DeclarationId, Kind, Node};

pub(super) const BROKEN: &str = "the code there is broken";
const NOT_FOLLOWED: &str = "`asl` cannot follow a name there";

/// What is renamed, and what its declarations say of how it can be used.
pub(super) struct Sought {
    pub entity: Entity,
    pub old_words: Vec<String>,
    /// In step with `old_words`.
    pub new_words: Vec<String>,
    pub is_ufunction: bool,
    pub is_uproperty: bool,
    pub is_mixin_function: bool,
    /// It is a member of an interface or of a mixin class.
    pub is_of_many_classes: bool,
}

impl Sought {
    pub fn doubt(&self, why: &str) -> String {
        format!("`{}` may be what is renamed, but {why}", self.entity.name)
    }

    fn clash(&self) -> String {
        format!("`{}` already means something", self.new_words[0])
    }
}

pub(super) fn is_interface_or_mixin(class: Symbol<'_>) -> bool {
    class.has_word("interface") || class.class().is_some_and(|class| class.is_mixin)
}

pub(super) struct Word<'w, 'c, 't> {
    pub sought: &'w Sought,
    pub types: &'w Types<'c, 't>,
    pub id: DeclarationId,
    pub node: Node<'t>,
    pub offset: usize,
    /// It is a whole string, by which the engine could find what is renamed.
    pub is_found_by_engine: bool,
}

impl<'t> Word<'_, '_, 't> {
    /// For a word that is spelt like the old name. There is no edit if it means something else.
    pub fn judge_old(&self) -> Result<Option<TextEdit>, String> {
        let Self { sought, types, node, .. } = *self;
        if node.is(Kind::Comment) || is_specifier_or_label(node) {
            return Ok(None);
        }
        if self.is_in_broken_code() {
            return Err(sought.doubt(BROKEN));
        }
        let Some((name, span)) = name_starting_at(node, self.offset) else {
            return self.check_string().map(|()| None);
        };
        let text = &types.cx.file.text[span];
        let (role, symbols) = symbols_for(types, self.id, name, span);
        let (meant, others): (Vec<_>, Vec<_>) = symbols.into_iter().partition(|&symbol| self.is_sought(symbol, text));
        if role == MentionRole::Doubtful {
            return Err(sought.doubt("the type of its object is not known; state that type"));
        }
        if meant.is_empty() {
            match others.first() {
                Some(&other) => self.check_other(name, other)?,
                None if name.is(Kind::NameLiteral) => self.check_string()?,
                None => self.check_unknown(name)?,
            }
            return Ok(None);
        }
        if !others.is_empty() || meant.iter().any(|symbol| !symbol.is_from_script()) {
            return Err(sought.doubt("it could also be something else of that name"));
        }
        let Some(index) = sought.old_words.iter().position(|old| old == text) else {
            return Err(sought.doubt("it is spelt in another way"));
        };
        let new_word = &sought.new_words[index];
        if role == MentionRole::Declaration {
            meant.iter().try_for_each(|&symbol| self.check_declaration(symbol, new_word))?;
        } else if name.is(Kind::NameLiteral) {
            self.check_is_bound(name)?;
        } else {
            self.check_use(name, meant[0])?;
        }
        if meant.iter().any(|symbol| symbol.has_enumerator(new_word)) || self.is_new_name_taken(name) {
            return Err(sought.clash());
        }
        Ok(Some(TextEdit::replace(span, new_word)))
    }

    /// A word that is spelt like the new name must not come to mean what is renamed, or to override or hide it.
    pub fn judge_new(&self) -> Result<(), String> {
        let Some((name, _)) = name_starting_at(self.node, self.offset) else { return Ok(()) };
        if name.is(Kind::NameLiteral) || is_argument_name(name) || is_specifier_or_label(name) {
            return Ok(());
        }
        // A variable may hide a member, but the compiler warns if a method's parameter does.
        let scopes = self.types.cx.scopes;
        let variable = variable_named_by(scopes, name).map(|id| &scopes.variables[id]);
        if variable.is_some_and(|it| it.frame.is_some() || !it.declaration.is(Kind::Parameter))
            && copied_members(self.types, name).is_some_and(|copied| copied.is_empty())
        {
            return Ok(());
        }
        if self.is_in_reach_of(name) { Err(self.sought.clash()) } else { Ok(()) }
    }

    /// The head of a container is parsed without its `}`.
    fn is_in_broken_code(&self) -> bool {
        let script = self.types.cx.file.script;
        let is_container = script.outline.declarations[self.id].container().is_some();
        (self.node.tree().root().has_error() && !is_container) || !script.outline.are_braces_paired()
    }

    fn is_sought(&self, symbol: Symbol<'t>, word: &str) -> bool {
        Entity::of(&self.types.cx, symbol, word) == self.sought.entity
    }

    /// Whether the old name would mean what is renamed, if it stood in place of `name`.
    fn is_in_reach_of(&self, name: Node<'t>) -> bool {
        self.sought.old_words.iter().any(|old| {
            let found = named_in_place_of(&self.types.cx, self.types, name, old);
            found.iter().any(|member| self.is_sought(member.symbol, old))
        })
    }

    fn is_new_name_taken(&self, name: Node<'t>) -> bool {
        let cx = &self.types.cx;
        let is_taken = |new: &String| {
            (with_qualifier(name) == name && could_be_hidden(cx.scopes, name, new))
                || !named_in_place_of(cx, self.types, name, new).is_empty()
        };
        !name.is(Kind::NameLiteral) && self.sought.new_words.iter().any(is_taken)
    }

    fn is_in_mixin_class(&self) -> bool {
        self.types.cx.this_type().is_some_and(|this| this.is_mixin())
    }

    /// A specifier's string may hold code, as in `EditCondition = "!bIsOpen"`.
    fn check_string(&self) -> Result<(), String> {
        let Some(string) = self.node.and_ancestors().find(|node| node.kind().is_quoted()) else { return Ok(()) };
        let is_code = string.ancestors().any(|node| node.is(Kind::Macro))
            && (self.types.cx.file.text[..self.offset].ends_with(['.', ':']) || self.is_in_reach_of(string));
        if self.is_found_by_engine || is_code {
            return Err(self.sought.doubt("it is in a string; change or remove that string first"));
        }
        Ok(())
    }

    /// In `AddTag(this, n"Stunned")` the name is only a label, though `this` may have such a function.
    fn check_is_bound(&self, literal: Node<'t>) -> Result<(), String> {
        let is_bound = |call: Call<'t>| {
            matches!(call.callee().map_or("", last_name), "AddUFunction" | "BindUFunction" | "Unbind")
                || name_use(self.types, call, literal) != NameUse::Unknown
        };
        if literal.parent().and_then(Call::around).is_some_and(is_bound) {
            return Ok(());
        }
        Err(self.sought.doubt("the callee is not known to take a function's name; see `asl api`"))
    }

    /// For a word that is known to mean `other`.
    fn check_other(&self, name: Node<'t>, other: Symbol<'t>) -> Result<(), String> {
        if name.is(Kind::NameLiteral) {
            // The name may belong to an object that is not the one just before it.
            let objects = name.parent().into_iter().flat_map(Node::parts).filter_map(|object| self.types.of(object));
            let word = &self.sought.entity.name;
            let mut members = objects.filter_map(|object| self.types.names.members_for(&object, word)).flatten();
            return if members.any(|member| self.is_sought(member.symbol, word)) {
                self.check_string()
            } else {
                Ok(())
            };
        }
        self.check_call(name, other)?;
        // One method can implement several interfaces, for a class that may name none of them.
        let is_member = self.types.cx.file.symbols.global_type(&self.sought.entity.scope).declaration().is_some();
        match other.owner() {
            Some(class) if self.sought.is_of_many_classes || (is_member && is_interface_or_mixin(class)) => {
                Err(self.sought.doubt("an interface or a mixin may join it to another member of that name"))
            }
            None if is_member && self.is_in_mixin_class() => Err(self.sought.doubt(NOT_FOLLOWED)),
            _ => Ok(()),
        }
    }

    /// A name that nothing is known to declare is the engine's, unless it stands where look-ups do not follow.
    fn check_unknown(&self, name: Node<'t>) -> Result<(), String> {
        let cx = &self.types.cx;
        if is_argument_name(name) || variable_named_by(cx.scopes, name).is_some() {
            return Ok(());
        }
        let is_followed = if self.is_in_mixin_class() {
            false
        } else if let Some(object) = receiver_of(name).and_then(|object| self.types.of(object)) {
            !self.sought.is_mixin_function && self.types.names.members_for(&object, name.text()).is_some()
        } else if let Some(scope) = Scoped::of(with_qualifier(name)).and_then(Scoped::scope) {
            let class = cx.resolve(&WrittenType::named(scope.compact_text())).declaration();
            scope.text() != "Super" && !class.is_some_and(|class| class.is_from_script())
        } else {
            let is_in_body = name.ancestors().any(|node| node.kind().is_function()) || cx.this_type().is_some();
            is_in_body || name.parent_if(Kind::Parameter).is_some()
        };
        if is_followed { Ok(()) } else { Err(self.sought.doubt(NOT_FOLLOWED)) }
    }

    /// The engine may have a member or an overload of the same name, which `asl` has not heard of.
    fn check_use(&self, name: Node<'t>, symbol: Symbol<'t>) -> Result<(), String> {
        let (cx, symbols) = (&self.types.cx, self.types.cx.file.symbols);
        self.check_call(name, symbol)?;
        let is_bare_global = with_qualifier(name) == name && symbol.owner().is_none() && !symbol.is_type();
        if is_bare_global && self.is_in_mixin_class() {
            return Err(self.sought.doubt(NOT_FOLLOWED));
        }
        if is_bare_global && cx.this_type().is_some_and(|this| !symbols.has_heard_all_of(&cx.ancestors(&this))) {
            return Err(self
                .sought
                .doubt("a base class may have a member of that name; run `asl api` while the editor runs"));
        }
        Ok(())
    }

    /// A call that fits none of the overloads in sight means a function that is not.
    fn check_call(&self, name: Node<'t>, callee: Symbol<'t>) -> Result<(), String> {
        let Some(call) = call_named_by(name).filter(|_| callee.is_function() && callee.is_from_script()) else {
            return Ok(());
        };
        let (types, call) = (self.types, self.types.resolve_call(call.node));
        let fits = call.candidates.iter().filter(|candidate| candidate.lines_up()).any(|candidate| {
            (0..candidate.overload.parameters().len()).all(|index| {
                let given = call.value_for(candidate, index).and_then(|value| types.of(value));
                match (given, types.callees.parameter_type(&candidate.overload, index)) {
                    (Some(given), Some(wanted)) if wanted.primitive().is_some() && given.declaration().is_some() => {
                        types.cx.is_scalar(&given)
                    }
                    _ => true,
                }
            })
        });
        if fits { Ok(()) } else { Err(self.sought.doubt("the arguments fit no overload that is in sight")) }
    }

    fn check_declaration(&self, symbol: Symbol<'t>, new_word: &str) -> Result<(), String> {
        let (cx, name) = (&self.types.cx, &symbol.name);
        let Some(class) = symbol.owner() else { return Ok(()) };
        let ancestors = cx.ancestors(&class.into());
        if self.sought.is_ufunction || self.sought.is_uproperty {
            let members = cx.file.symbols.all_members(&ancestors);
            let mut others = members.iter().map(|member| &member.symbol.name).filter(|&other| other != name);
            if let Some(other) = others.find(|other| other.eq_ignore_ascii_case(new_word)) {
                return Err(format!("the class has `{other}`, and the engine ignores the case of names"));
            }
        }
        if !symbol.is_function() {
            return Ok(());
        }
        let mut of_engine = ancestors.classes().filter(|base| !base.is_from_script());
        let overrides = symbol.has_word("BlueprintOverride") || symbol.has_word("override");
        if (overrides && class.path() == self.sought.entity.scope)
            || of_engine.any(|base| !cx.file.symbols.own_members(base, name).is_empty())
        {
            return Err(format!("`{name}` overrides or overloads a function that no script declares"));
        }
        if let Some(special) = [name, new_word].into_iter().find(|name| is_found_by_name(name)) {
            return Err(format!("the compiler or the engine finds a function such as `{special}` by its name"));
        }
        if symbol.has_word("WithValidation") {
            return Err(format!("the engine finds `{name}_Validate` by the name `{name}`"));
        }
        Ok(())
    }
}

fn is_found_by_name(method: &str) -> bool {
    is_operator(method) || method.ends_with("_Validate")
}

/// Whether a word in a macro names nothing in script, such as both words of `Category = Door`.
fn is_specifier_or_label(word: Node<'_>) -> bool {
    const LABELS: [&str; 5] = ["AttachSocket", "Category", "DisplayName", "Keywords", "ToolTip"];
    let Some(specifiers) = word.ancestors().find(|node| node.is(Kind::Macro)) else { return false };
    let before: Vec<_> = specifiers.tokens().take_while(|token| token.end() <= word.start()).map(Node::text).collect();
    let Some(equals) = before.iter().rposition(|&token| matches!(token, "=" | "," | "(")) else { return true };
    before[equals] != "=" || LABELS.contains(&before[equals - 1])
}
