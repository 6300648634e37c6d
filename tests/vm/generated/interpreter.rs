//! What a program must trace, worked out from the language's rules alone.
//!
//! Names are looked up as the program runs, and `[=]` copies everything in sight, so nothing here shares the
//! rewriter's (or the generator's) idea of which variables a lambda uses.

use std::cell::Cell;
use std::rc::Rc;

use crate::ast::*;

#[derive(Clone)]
enum Value<'p> {
    Number(Rc<Cell<i32>>),
    Callable(Rc<Closure<'p>>),
}

impl Value<'_> {
    fn number(value: i32) -> Self {
        Self::Number(Rc::new(Cell::new(value)))
    }

    fn copy(&self) -> Self {
        match self {
            Self::Number(cell) => Self::number(cell.get()),
            Self::Callable(_) => self.clone(),
        }
    }
}

/// Later entries hide earlier ones.
type Variables<'p> = Vec<(Name, Value<'p>)>;

struct Closure<'p> {
    lambda: &'p Lambda,
    /// That of the local that holds it.
    name: Option<Name>,
    /// A shared variable has the cell of the original.
    copies: Variables<'p>,
    has_run: Cell<bool>,
}

#[derive(Default)]
struct Machine<'p> {
    members_and_globals: Variables<'p>,
    locals: Variables<'p>,
    bound: Vec<Rc<Closure<'p>>>,
    trace: Vec<String>,
}

pub fn trace(program: &Program) -> Vec<String> {
    let outside = GLOBALS.iter().chain(MEMBERS.iter().filter(|_| program.is_method));
    let members_and_globals = outside.map(|&(name, value)| (name, Value::number(value))).collect();
    let mut machine = Machine { members_and_globals, ..Machine::default() };
    for argument in ARGUMENTS {
        machine.run_with(program.parameter, argument, &program.body);
    }
    for round in 1..=ROUNDS {
        for closure in machine.bound.clone() {
            machine.call(&closure, round);
        }
    }
    machine.trace
}

impl<'p> Machine<'p> {
    fn find(&self, name: Name) -> &Value<'p> {
        let found = self.members_and_globals.iter().chain(&self.locals).rfind(|(known, _)| *known == name);
        &found.unwrap_or_else(|| panic!("the generator used `{name}` where there is none")).1
    }

    fn cell(&self, name: Name) -> &Cell<i32> {
        let Value::Number(cell) = self.find(name) else { panic!("`{name}` is no number") };
        cell
    }

    fn evaluate(&mut self, expression: &Expression) -> i32 {
        match expression {
            Expression::Literal(value) => *value,
            Expression::Variable(name) => self.cell(name).get(),
            Expression::Sum(left, right) => self.evaluate(left) + self.evaluate(right),
            Expression::Noted(inner) => {
                let value = self.evaluate(inner);
                self.trace.push(format!("0={value}"));
                value
            }
            Expression::Bump => {
                let (_, Value::Number(member)) = &self.members_and_globals[GLOBALS.len()] else { unreachable!() };
                member.set(member.get() + 1);
                member.get()
            }
        }
    }

    fn declare(&mut self, name: Name, value: &Expression) {
        let value = self.evaluate(value);
        self.locals.push((name, Value::number(value)));
    }

    fn run_block(&mut self, statements: &'p [Statement]) {
        let outer = self.locals.len();
        statements.iter().for_each(|statement| self.run(statement));
        self.locals.truncate(outer);
    }

    fn run_with(&mut self, name: Name, value: i32, statements: &'p [Statement]) {
        self.locals.push((name, Value::number(value)));
        self.run_block(statements);
        self.locals.pop();
    }

    fn run_loop(&mut self, name: Name, values: [i32; 2], body: &'p Statement) {
        values.into_iter().for_each(|value| self.run_with(name, value, std::slice::from_ref(body)));
    }

    fn run(&mut self, statement: &'p Statement) {
        match statement {
            Statement::Declare { name, value, .. } => self.declare(name, value),
            Statement::DeclareEither { name, holds, then, otherwise, .. } => {
                self.declare(name, if *holds { then } else { otherwise });
            }
            Statement::Assign { name, value } => {
                let value = self.evaluate(value);
                self.cell(name).set(value % MODULUS);
            }
            Statement::Trace { tag, value } | Statement::TraceHole { tag, value } => {
                let value = self.evaluate(value);
                self.trace.push(format!("{tag}={value}"));
            }
            Statement::Block(statements) => self.run_block(statements),
            Statement::For { name, body } => self.run_loop(name, [0, 1], body),
            Statement::RangeFor { name, body, .. } => self.run_loop(name, ITEMS, body),
            Statement::DeclareCallable { name, lambda } => {
                let closure = self.close_over(lambda, Some(name));
                self.locals.push((name, Value::Callable(closure)));
            }
            Statement::Call { tag, name, argument } => {
                let Value::Callable(closure) = self.find(name).clone() else { panic!("`{name}` is not callable") };
                let argument = self.evaluate(argument);
                let result = self.call(&closure, argument);
                self.trace.push(format!("{tag}={result}"));
            }
            Statement::Recurse { tag, name, parameter } => {
                let (Value::Callable(closure), argument) = (self.find(name).clone(), self.cell(parameter).get()) else {
                    panic!("`{name}` is not callable")
                };
                if argument % 4 != 0 {
                    let result = self.call(&closure, argument - 1);
                    self.trace.push(format!("{tag}={result}"));
                }
            }
            Statement::Apply { tag, how, lambda } => {
                let closure = self.close_over(lambda, None);
                let mut call = |item| self.call(&closure, item);
                let result = match how {
                    Application::Call => call(ITEMS[0]),
                    Application::CountIf
                    | Application::CountIfInAlgo
                    | Application::RemoveAllOfSet
                    | Application::FilterOfMap => ITEMS.map(|item| call(item) % 2).iter().sum(),
                    Application::FindLastByPredicate => {
                        ITEMS.iter().rposition(|&item| call(item) % 2 == 1).map_or(-1, |at| at as i32)
                    }
                    Application::IndexOfByPredicate => {
                        ITEMS.iter().position(|&item| call(item) % 2 == 1).map_or(-1, |at| at as i32)
                    }
                    Application::MaxElementBy => ITEMS[usize::from(call(ITEMS[0]) < call(ITEMS[1]))],
                    Application::Transform | Application::TransformOfMap => ITEMS.map(call).iter().sum(),
                };
                self.trace.push(format!("{tag}={result}"));
            }
            Statement::Bind(lambda) => {
                let closure = self.close_over(lambda, None);
                self.bound.push(closure);
            }
        }
    }

    fn close_over(&mut self, lambda: &'p Lambda, name: Option<Name>) -> Rc<Closure<'p>> {
        let mut copies = Variables::new();
        for capture in &lambda.captures {
            match capture {
                Capture::Everything => copies.extend(self.locals.iter().map(|(name, value)| (*name, value.copy()))),
                Capture::EverythingShared => copies.extend(self.locals.iter().cloned()),
                Capture::Named { name: HUB, .. } | Capture::Shared(HUB) => {}
                Capture::Shared(own) if Some(*own) == name => {}
                Capture::Shared(name) => copies.push((name, self.find(name).clone())),
                Capture::Named { name, .. } => copies.push((name, self.find(name).copy())),
                Capture::Initialized { name, value, .. } => copies.push((name, Value::number(self.evaluate(value)))),
            }
        }
        Rc::new(Closure { lambda, name, copies, has_run: Cell::new(false) })
    }

    fn call(&mut self, closure: &Rc<Closure<'p>>, argument: i32) -> i32 {
        let lambda = closure.lambda;
        if closure.has_run.replace(true) && lambda.is_once {
            return 0;
        }
        // The clones share their cells with the closure, so changes last.
        let callers = std::mem::replace(&mut self.locals, closure.copies.clone());
        self.locals.extend(closure.name.map(|name| (name, Value::Callable(closure.clone()))));
        self.locals.push((lambda.parameter, Value::number(argument)));
        lambda.body.iter().for_each(|statement| self.run(statement));
        let result = lambda.result.as_ref().map_or(0, |result| self.evaluate(result));
        self.locals = callers;
        result
    }
}
