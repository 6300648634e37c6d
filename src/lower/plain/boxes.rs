//! The class that holds a shared variable, or a copy that is made after its closure.

use super::linkage::Linkage;
use super::templates;
use crate::lower::boxes::BoxClass;
use crate::lower::code::Code;
use crate::lower::names;
use crate::symbols::WrittenType;

/// Returns how the function uses the box, and its declarations. `parameter` is the type that passes the first value.
/// The box of a local has none, and is assigned to.
pub(super) fn generate(
    linkage: Linkage<'_>,
    stem: &str,
    value: WrittenType,
    parameter: Option<WrittenType>,
) -> (BoxClass, Code) {
    let class = names::plain::box_class(stem);
    let values =
        linkage.values().with("class", &class).with("type", &value).flag("is_handle", value.is_explicit_handle());
    let (maker, declarations) = match parameter {
        None => (class.clone(), templates::fill("empty_box", &values)),
        Some(parameter) => {
            let factory = names::factory(stem);
            let values = values.with("factory", &factory).with("parameter", &parameter);
            (factory, templates::fill("filled_box", &values))
        }
    };
    let handle = WrittenType::named(linkage.qualified(class)).into_handle();
    (BoxClass { handle, maker: linkage.qualified(maker), value }, declarations)
}
