//! The declaration of an owning delegate.
//!
//! ```angelscript
//! delegate void FStep(int Frame) owning;
//! delegate void FAsl_FStep_1(int Frame); struct FStep { private FAsl_FStep_1 AslInner; private UObject AslClosure; ... }
//! ```

use super::templates::fill;
use crate::lower::code::{Piece, code, comma_separated, return_keyword};
use crate::lower::edits::Edit;
use crate::lower::names::{self, Names};
use crate::lower::template::Values;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Delegate, text_of};
use crate::text::Span;

pub(super) fn declare(delegate: Delegate<'_>, names: &Names<'_>, edits: &mut Vec<Edit>) {
    let Some((name, list)) = delegate.name().zip(delegate.parameter_list()) else { return };
    let inner = names.inner_delegate(name.text());
    let named = || delegate.parameters().filter(|parameter| parameter.name().is_some());
    let parameters = named().map(|parameter| {
        let default = parameter.default().map(|value| code![" = ", Piece::Unmarked(value.span())]);
        code![&WrittenType::of_part(parameter.ty()), " ", text_of(parameter.name()), default]
    });
    let result = WrittenType::of_part(delegate.result());
    let values = Values::default()
        .with("name", name.text())
        .with("inner", &inner)
        .with("base", names::owned_base(name.text()))
        .with("owned_function", names::OWNED_INVOKE)
        .with("result", &result)
        .with("return", return_keyword(&result))
        .with("parameters", comma_separated(parameters))
        .with("arguments", comma_separated(named().map(|parameter| code![text_of(parameter.name())])));
    edits.push(Edit::text(name.span(), inner));
    let declaration = code![";", Piece::Break(delegate.node.start()), fill("owning_delegate", &values)];
    edits.push(Edit::replace(Span::new(list.end(), delegate.node.end()), declaration));
}
