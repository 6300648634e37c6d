//! What inference is given, and what it remembers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::analysis::context::Context;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::callees::Callees;
use crate::analysis::typing::conversion::Conversions;
use crate::analysis::typing::names::Names;
use crate::analysis::typing::resolved_call::ResolvedCall;
use crate::symbols::{Signature, Type, WrittenType};
use crate::syntax::{LambdaSyntax, NodeId, TypeLimit};

pub(crate) struct Inference<'c, 'a> {
    pub cx: Context<'c, 'a>,
    pub names: Names<'c, 'a>,
    pub callees: Callees<'c, 'a>,
    pub conversions: Conversions<'c, 'a>,
    /// For each lambda, the signature of the first delegate that it is bound to, once that is found.
    expected: TiVec<LambdaId, Option<Signature<Type<'a>>>>,
    /// Until every use has been routed, a later one may have a delegate that gives a lambda its result.
    pub(super) infers_results: bool,
    /// Whether something in `known` may lack a type only because a lambda's result had to wait for that.
    pub(super) has_withheld_result: Cell<bool>,
    pub(super) known: Known<'a>,
    depth: Cell<usize>,
}

/// Each node is typed once, however many rules and overloads ask for it.
#[derive(Clone, Default)]
pub(super) struct Known<'a> {
    pub expressions: RefCell<FxHashMap<NodeId, Option<Type<'a>>>>,
    pub calls: RefCell<FxHashMap<NodeId, Rc<ResolvedCall<'a>>>>,
    pub variables: RefCell<FxHashMap<VariableId, Option<Type<'a>>>>,
    pub results: RefCell<FxHashMap<LambdaId, Option<Type<'a>>>>,
}

impl<'c, 'a> Inference<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        Self {
            cx,
            names: Names { cx },
            callees: Callees { cx },
            conversions: Conversions { cx },
            expected: cx.scopes.lambdas.iter().map(|_| None).collect(),
            infers_results: false,
            has_withheld_result: Cell::new(false),
            known: Known::default(),
            depth: Cell::new(0),
        }
    }

    /// For when every use has been routed.
    pub fn with_results(&self) -> Self {
        let known = if self.has_withheld_result.get() { Known::default() } else { self.known.clone() };
        Self { expected: self.expected.clone(), infers_results: true, known, ..Self::new(self.cx) }
    }

    pub fn expected(&self, lambda: LambdaId) -> Option<&Signature<Type<'a>>> {
        self.expected[lambda].as_ref()
    }

    pub fn expect(&mut self, lambda: LambdaId, signature: Signature<Type<'a>>) {
        let gives_types = !signature.result.is_stated() || has_auto_parameter(&self.cx.scopes.lambdas[lambda].syntax);
        self.expected[lambda] = Some(signature);
        if gives_types {
            self.known = Known::default();
            self.has_withheld_result.set(false);
        }
    }

    /// Runs a rule that may recurse. It gives no answer where the code is nested deep enough to overflow the stack.
    pub fn deeper<T>(&self, work: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.depth.get() >= TypeLimit::INFERENCE_DEPTH {
            self.cx.file.symbols.note_limit(TypeLimit::InferenceDepth);
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let result = work();
        self.depth.set(self.depth.get() - 1);
        result
    }
}

pub(crate) fn has_auto_parameter(syntax: &LambdaSyntax<'_>) -> bool {
    syntax.parameters().any(|parameter| WrittenType::of_part(parameter.ty()).is_auto())
}
