//! The class that holds a shared variable.

use crate::lower::appendix::Block;
use crate::lower::boxes::{BoxClass, FIELD};
use crate::symbols::WrittenType;

fn name(stem: &str) -> String {
    format!("AslBox_{stem}")
}

pub(super) fn class(qualifier: &str, stem: &str, value: WrittenType) -> BoxClass {
    let maker = format!("{qualifier}{}", name(stem));
    BoxClass { handle: WrittenType::named(&maker).into_handle(), maker, value }
}

pub(super) fn write(out: &mut Block<'_>, modifier: &str, stem: &str, value: &WrittenType) {
    let name = name(stem);
    out.open(format!("{modifier}final class {name}"));
    out.line(format!("{value} {FIELD};"));
    out.line(format!("{name}() {{}}"));
    if value.is_explicit_handle() {
        out.line(format!("{name}({value} asl_value) {{ @{FIELD} = asl_value; }}"));
    } else {
        out.line(format!("{name}(const {value}&in asl_value) {{ {FIELD} = asl_value; }}"));
    }
    out.close();
}
