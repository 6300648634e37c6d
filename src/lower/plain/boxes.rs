//! The class that holds a shared variable, or a copy that is made after its closure.

use super::closure::COLLECTABLE;
use crate::lower::appendix::Block;
use crate::lower::boxes::{BoxClass, FIELD};
use crate::symbols::WrittenType;

fn name(stem: &str) -> String {
    format!("AslBox_{stem}")
}

fn factory(stem: &str) -> String {
    format!("AslMakeBox_{stem}")
}

pub(super) fn class(qualifier: &str, stem: &str, value: WrittenType, has_first_value: bool) -> BoxClass {
    let class = format!("{qualifier}{}", name(stem));
    // The compiler reads `Box(value)` as a conversion, which copies the value once more.
    let maker = if has_first_value { format!("{qualifier}{}", factory(stem)) } else { class.clone() };
    BoxClass { handle: WrittenType::named(class).into_handle(), maker, value }
}

/// `parameter` is the type that passes the first value. The box of a local has none, and is assigned to.
pub(super) fn write(
    out: &mut Block<'_>,
    modifier: &str,
    stem: &str,
    value: &WrittenType,
    parameter: Option<WrittenType>,
) {
    let name = name(stem);
    out.open(format!("{modifier}final class {name}"));
    if value.is_explicit_handle() {
        out.line(format!("{name}@ {COLLECTABLE};"));
    }
    let Some(parameter) = parameter else {
        out.line(format!("{value} {FIELD};"));
        out.close();
        return;
    };
    out.line(format!("{value} {FIELD} = asl_value;"));
    out.line(format!("{name}({parameter} asl_value) {{}}"));
    out.close();
    out.line("");
    out.open(format!("{modifier}{name}@ {}({parameter} asl_value)", factory(stem)));
    out.line(format!("{name} asl_box(asl_value);"));
    out.line("return asl_box;");
    out.close();
}
