//! The class that holds a shared variable. The closures that hold a box are what keeps it alive.

use super::closure::CLASS_MACRO;
use crate::lower::appendix::Block;
use crate::lower::boxes::{BoxClass, FIELD};
use crate::symbols::WrittenType;

pub(super) fn class(stem: &str, value: WrittenType) -> BoxClass {
    BoxClass { handle: WrittenType::named(format!("UAslBox_{stem}")), maker: format!("AslBox_{stem}"), value }
}

pub(super) fn write(out: &mut Block<'_>, BoxClass { handle, maker, value }: &BoxClass) {
    out.line(CLASS_MACRO);
    out.open_class(format!("class {handle} : UObject"));
    out.line(format!("{value} {FIELD};"));
    out.close();

    out.line("");
    out.open(format!("{handle} {maker}() __generated"));
    out.line(format!("return Cast<{handle}>(::NewObject(nullptr, {handle}, NAME_None, true));"));
    out.close();

    out.line("");
    out.open(format!("{handle} {maker}({value} AslValue) __generated"));
    out.line(format!("{handle} AslBox = {maker}();"));
    out.line(format!("AslBox.{FIELD} = AslValue;"));
    out.line("return AslBox;");
    out.close();
}
