//! What the generator may use and declare at the point that it has reached.

use crate::ast::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Global,
    Member,
    Parameter,
    /// That of a range-for.
    LoopVariable,
    Counter,
    Local,
    Auto,
    BothBranches,
    /// An initializer, or a copy of a member or a global.
    Capture,
    Callable,
    Hub,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub name: Name,
    pub origin: Origin,
    /// How many lambdas are around its declaration.
    pub depth: usize,
}

impl Variable {
    pub fn is_local(self) -> bool {
        !matches!(self.origin, Origin::Global | Origin::Member)
    }

    pub fn is_number(self) -> bool {
        !matches!(self.origin, Origin::Callable | Origin::Hub)
    }
}

/// A lambda whose body is being generated.
pub struct Frame {
    pub may_capture: bool,
    /// The names that it captures by reference, where it can.
    pub shared: Vec<Name>,
    pub is_bound: bool,
    /// The locals from outside that it must capture.
    pub used: Vec<Variable>,
}

#[derive(Default)]
pub struct Scopes {
    /// Later entries hide earlier ones.
    pub variables: Vec<Variable>,
    pub frames: Vec<Frame>,
}

impl Scopes {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn declare(&mut self, name: Name, origin: Origin) {
        self.variables.push(Variable { name, origin, depth: self.depth() });
    }

    pub fn find(&self, name: Name) -> Option<Variable> {
        self.variables.iter().copied().rfind(|variable| variable.name == name)
    }

    /// The variables that are neither hidden nor outside a lambda that captures nothing.
    pub fn usable(&self) -> Vec<Variable> {
        let is_hidden =
            |index: usize| self.variables[index + 1..].iter().any(|later| later.name == self.variables[index].name);
        let is_in_reach = |variable: &Variable| {
            !variable.is_local() || self.frames[variable.depth..].iter().all(|frame| frame.may_capture)
        };
        (0..self.variables.len())
            .filter(|&index| !is_hidden(index))
            .map(|index| self.variables[index])
            .filter(is_in_reach)
            .collect()
    }

    /// Returns how many lambdas capture it on its way here.
    pub fn note_use(&mut self, variable: Variable) -> usize {
        let crossed = if variable.is_local() { &mut self.frames[variable.depth..] } else { &mut [] };
        for frame in crossed.iter_mut().filter(|frame| frame.used.iter().all(|used| used.name != variable.name)) {
            frame.used.push(variable);
        }
        crossed.len()
    }

    /// Whether the lambda at this depth captures the variable by reference. A box can hold neither a counter nor a local
    /// that is declared twice, but it can hold a copy of one.
    pub fn is_shared_by(&self, depth: usize, variable: Variable) -> bool {
        let needs_copy = matches!(variable.origin, Origin::Counter | Origin::BothBranches) && depth == variable.depth;
        self.frames[depth].shared.contains(&variable.name) && !needs_copy
    }

    pub fn is_copy(&self, variable: Variable) -> bool {
        variable.origin == Origin::Capture
            || (variable.is_local() && (variable.depth..self.depth()).any(|depth| !self.is_shared_by(depth, variable)))
    }

    pub fn is_reference(&self, variable: Variable) -> bool {
        variable.is_local() && variable.depth < self.depth() && self.is_shared_by(self.depth() - 1, variable)
    }

    /// In the fork, parameters and range-for variables are const.
    pub fn is_assignable(&self, variable: Variable) -> bool {
        let is_fixed =
            matches!(variable.origin, Origin::Global | Origin::Parameter | Origin::LoopVariable | Origin::Counter);
        variable.is_number() && (self.is_copy(variable) || !is_fixed)
    }

    /// Compilers warn of a local that hides another of the same function, and the fork of one that hides a member.
    pub fn may_declare(&self, name: Name, may_hide_members: bool) -> bool {
        self.variables.iter().filter(|variable| variable.name == name).all(|variable| match variable.origin {
            Origin::Member => may_hide_members,
            Origin::Global => true,
            _ => variable.depth < self.depth(),
        })
    }
}
