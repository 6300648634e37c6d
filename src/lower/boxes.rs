//! Variables that a lambda shares and may outlive. Each moves into an object, which takes the variable's name.
//!
//! `int Count = 1;` becomes `Box Count = Make(); Count.Value = 1;`, and a reference to it is a copy of the box's handle.

use rustc_hash::FxHashMap;

use super::code::{Code, code};
use super::creation;
use super::edits::Edit;
use super::names;
use crate::analysis::Function;
use crate::analysis::captures::Boxed;
use crate::analysis::scopes::VariableId;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Declarator, EachLoop, VariableDeclaration, View};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

pub(crate) const FIELD: &str = "Value";

/// What a target has generated for one variable.
pub(super) struct BoxClass {
    /// The type of a variable that holds the box.
    pub handle: WrittenType,
    /// It takes the value, or nothing.
    pub maker: String,
    pub value: WrittenType,
}

pub(super) struct Boxes<'f, 't> {
    function: &'f Function<'t>,
    /// The variables whose uses go through a reference local.
    referenced: &'f [VariableId],
    classes: FxHashMap<VariableId, BoxClass>,
    fresh_names: FxHashMap<VariableId, String>,
}

impl<'f, 't> Boxes<'f, 't> {
    /// Adds the edits for the locals and the parameters. Those for captures are up to the target.
    pub fn new(
        function: &'f Function<'t>,
        referenced: &'f [VariableId],
        edits: &mut Vec<Edit>,
        mut generate: impl FnMut(&Boxed) -> BoxClass,
    ) -> Self {
        let mut owners: Vec<_> =
            function.boxes.iter().filter(|(id, boxed)| boxed.owner == **id).map(|(&id, _)| id).collect();
        owners.sort_unstable();
        let classes = owners.iter().map(|id| (*id, generate(&function.boxes[id]))).collect();
        let mut this = Self { function, referenced, classes, fresh_names: FxHashMap::default() };
        owners.retain(|&id| function.scopes.variables[id].capture.is_none());
        for &id in &owners {
            this.declare(id, edits);
        }
        let mut declarations: Vec<_> =
            owners.iter().filter_map(|&id| VariableDeclaration::around(this.declaration(id))).collect();
        declarations.dedup();
        for declaration in declarations {
            this.split(declaration, &owners, edits);
        }
        this
    }

    fn declaration(&self, id: VariableId) -> Node<'t> {
        self.function.scopes.variables[id].declaration
    }

    pub fn class(&self, id: VariableId) -> Option<&BoxClass> {
        self.classes.get(&self.function.boxes.get(&id)?.owner)
    }

    /// The name of a variable, or of the box that it has become.
    pub fn name(&self, id: VariableId) -> &str {
        self.fresh_names.get(&id).map_or(self.function.scopes.variables[id].name, String::as_str)
    }

    /// The value of a variable that is spelt `name`.
    fn value(&self, id: VariableId, name: String) -> String {
        if self.class(id).is_some() { format!("{name}.{FIELD}") } else { name }
    }

    /// What takes the place of each use of a variable that is spelt `name`.
    pub fn at_use(&self, id: VariableId, name: String) -> String {
        if self.referenced.contains(&id) { names::box_reference(self.function, id) } else { self.value(id, name) }
    }

    /// The statement that declares the reference local of a variable that is spelt `name`, if it has one.
    pub fn reference_declaration(&self, id: VariableId, name: &str) -> Option<String> {
        if !self.referenced.contains(&id) {
            return None;
        }
        let reference = names::box_reference(self.function, id);
        Some(format!("{}& {reference} = {name}.{FIELD};", self.class(id)?.value))
    }

    /// What a capture is given where its lambda stands. `spell` names a variable, and `copy` copies a value.
    pub fn captured(&self, id: VariableId, spell: impl Fn(VariableId) -> String, copy: impl Fn(Code) -> Code) -> Code {
        let variable = &self.function.scopes.variables[id];
        let value = || copy(creation::value_of(variable, |source| self.value(source, spell(source))));
        match self.class(id) {
            Some(_) if variable.is_reference() => creation::value_of(variable, &spell),
            Some(class) => code![&class.maker, "(", value(), ")"],
            None => value(),
        }
    }

    /// Makes the box, before anything that could capture it.
    fn declare(&mut self, id: VariableId, edits: &mut Vec<Edit>) {
        let scopes = &self.function.scopes;
        let variable = &scopes.variables[id];
        let statement = VariableDeclaration::around(variable.declaration).map(|declaration| declaration.node);
        let means_other = |node: Node<'_>| {
            node.is(Kind::Identifier)
                && node.role() != Field::Name
                && node.text() == variable.name
                && scopes.originals_of(node) != [id]
        };
        if statement.is_none_or(|statement| statement.subtree().any(means_other)) {
            self.fresh_names.insert(id, names::shared_variable(self.function, id));
        }
        let (BoxClass { handle, maker, .. }, name) = (&self.classes[&id], self.name(id));
        let first_value = if statement.is_some() { "" } else { variable.name };
        let mut declarations = vec![format!("{handle} {name} = {maker}({first_value});")];
        declarations.extend(self.reference_declaration(id, name));
        let declarations = declarations.join(" ");
        if let Some(statement) = statement {
            edits.push(Edit::before(statement.start(), code![declarations, " "]));
        } else if let Some(body) = body_of(variable.declaration) {
            edits.push(Edit::after(body.start() + 1, code![" ", declarations]));
        }
        let value = self.at_use(id, name.to_owned());
        edits.extend(variable.uses.iter().map(|used| Edit::text(used.span(), &value)));
    }

    /// Each boxed variable of a declaration becomes an assignment, and those after it are declared anew.
    fn split(&self, declaration: VariableDeclaration<'t>, owners: &[VariableId], edits: &mut Vec<Edit>) -> Option<()> {
        let written = WrittenType::of_part(declaration.ty());
        let mut previous: Option<&BoxClass> = None;
        for (index, declarator) in declaration.declarators().enumerate() {
            let (name, boxed) =
                (declarator.name()?, owners.iter().find(|&&id| self.declaration(id) == declarator.node));
            let (start, separator) =
                if index == 0 { (declaration.node.start(), "") } else { (name.previous_token()?.start(), "; ") };
            match (boxed, previous) {
                (Some(&id), _) => {
                    let head = self.assignment(id, declarator);
                    let is_alone = head.is_empty() && declaration.declarators().count() == 1;
                    let end = if is_alone { declaration.node.end() } else { name.end() };
                    edits.push(Edit::text(Span::new(start, end), format!("{separator}{head}")));
                }
                (None, Some(class)) if !declarator.holds_lambda() || !written.is_auto() => {
                    let ty = if written.is_auto() { &class.value } else { &written };
                    edits.push(Edit::text(Span::new(start, name.start()), format!("; {ty} ")));
                }
                (None, _) => {}
            }
            previous = boxed.map(|id| &self.classes[id]);
        }
        Some(())
    }

    /// What takes the place of a declarator's name.
    fn assignment(&self, id: VariableId, declarator: Declarator<'t>) -> String {
        let (ty, name) = (&self.classes[&id].value, self.name(id));
        match (declarator.value(), declarator.argument_list()) {
            (Some(_), _) => format!("{}{name}.{FIELD}", if ty.is_explicit_handle() { "@" } else { "" }),
            (_, Some(_)) => format!("{name}.{FIELD} = {ty}"),
            _ => String::new(),
        }
    }
}

/// The block in which a parameter, a loop's variable or a setter's value is in scope.
pub(super) fn body_of(declaration: Node<'_>) -> Option<Node<'_>> {
    match EachLoop::around(declaration) {
        Some(each) => each.body(),
        None => declaration.and_ancestors().find_map(|node| node.parts().find(|part| part.role() == Field::Body)),
    }
}
