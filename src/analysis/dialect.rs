//! Signs that a file is written for the other target.

use crate::diagnostic::{Code, Diagnostic};
use crate::options::Target;
use crate::syntax::{Field, Kind, Node};

/// The first thing among `nodes` that the target's compiler has no syntax for.
pub(super) fn foreign_syntax<'t>(mut nodes: impl Iterator<Item = Node<'t>>, target: Target) -> Option<Diagnostic> {
    let is_foreign = |node: &Node<'_>| {
        !node.has_error()
            && node.parent_if(Kind::Error).is_none()
            && match target {
                Target::Unreal => {
                    matches!(node.kind(), Kind::HandleType | Kind::FuncdefDeclaration)
                        || (node.role() == Field::Operator && matches!(node.text(), "@" | "is" | "!is"))
                }
                Target::Plain => matches!(
                    node.kind(),
                    Kind::Macro | Kind::DelegateDeclaration | Kind::DefaultStatement | Kind::NameLiteral
                ),
            }
    };
    let (written, generated, flag) = match target {
        Target::Unreal => ("plain AngelScript", "UE-Angelscript", "plain"),
        Target::Plain => ("UE-Angelscript", "plain AngelScript", "unreal"),
    };
    let message = format!("this is {written}, and the target is {generated}");
    let help = format!("pass `--target {flag}`, or set `target = \"{flag}\"` in asl.toml");
    nodes.find(is_foreign).map(|node| Diagnostic::new(Code::WrongTarget, node.span(), message, help))
}
