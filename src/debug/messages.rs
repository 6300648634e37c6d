//! The bodies of the messages that the proxy changes. Each `read` gives `None` for a malformed body.

use crate::project::wire::{Archive, ArchiveWriter, Frame, kind};

/// No real path is longer. The limit also keeps a translated request below the engine's limit for a frame.
const LONGEST_PATH: usize = 1 << 15;

/// The compiler's messages for one file. An empty list clears the file.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Diagnostics {
    pub file: String,
    pub items: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Diagnostic {
    pub text: String,
    pub line: i32,
    pub column: i32,
    pub is_error: bool,
    pub is_info: bool,
}

impl Diagnostics {
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut archive = Archive(body);
        let file = read_path(&mut archive)?;
        let items = archive.array(|item| {
            Some(Diagnostic {
                text: item.string()?,
                line: item.i32()?,
                column: item.i32()?,
                is_error: item.bool()?,
                is_info: item.bool()?,
            })
        })?;
        Some(Self { file, items })
    }

    pub fn frame(&self) -> Frame {
        frame(kind::DIAGNOSTICS, |out| {
            out.string(&self.file);
            out.array(&self.items, |item, out| {
                out.string(&item.text);
                out.i32(item.line);
                out.i32(item.column);
                out.bool(item.is_error);
                out.bool(item.is_info);
            });
        })
    }
}

/// A request, or the engine's reply that it has moved or rejected one.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SetBreakpoint {
    pub file: String,
    pub line: i32,
    pub id: i32,
    /// A reply has none.
    pub module: Option<String>,
}

impl SetBreakpoint {
    /// The line in a reply that rejects a breakpoint.
    pub const REJECTED: i32 = -1;
    /// The id in a request that wants no reply.
    pub const NO_ID: i32 = -1;

    pub fn read(body: &[u8]) -> Option<Self> {
        let mut archive = Archive(body);
        Some(Self {
            file: read_path(&mut archive)?,
            line: archive.i32()?,
            id: if archive.is_at_end() { Self::NO_ID } else { archive.i32()? },
            module: if archive.is_at_end() { None } else { Some(read_path(&mut archive)?) },
        })
    }

    pub fn frame(&self) -> Frame {
        frame(kind::SET_BREAKPOINT, |out| {
            out.string(&self.file);
            out.i32(self.line);
            out.i32(self.id);
            if let Some(module) = &self.module {
                out.string(module);
            }
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ClearBreakpoints {
    pub file: String,
    pub module: String,
}

impl ClearBreakpoints {
    pub fn read(body: &[u8]) -> Option<Self> {
        let mut archive = Archive(body);
        let file = read_path(&mut archive)?;
        let module = if archive.is_at_end() { String::new() } else { read_path(&mut archive)? };
        Some(Self { file, module })
    }

    pub fn frame(&self) -> Frame {
        frame(kind::CLEAR_BREAKPOINTS, |out| {
            out.string(&self.file);
            out.string(&self.module);
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct StackFrame {
    pub name: String,
    pub file: String,
    pub line: i32,
    /// The first version of the protocol has none.
    pub module: Option<String>,
}

/// The innermost frame comes first.
pub(super) fn read_call_stack(body: &[u8]) -> Option<Vec<StackFrame>> {
    in_either_version(body, |archive, has_module| {
        archive.array(|item| {
            Some(StackFrame {
                name: item.string()?,
                file: read_path(item)?,
                line: item.i32()?,
                module: if has_module { Some(item.string()?) } else { None },
            })
        })
    })
}

pub(super) fn call_stack(frames: &[StackFrame]) -> Frame {
    frame(kind::CALL_STACK, |out| {
        out.array(frames, |frame, out| {
            out.string(&frame.name);
            out.string(&frame.file);
            out.i32(frame.line);
            if let Some(module) = &frame.module {
                out.string(module);
            }
        });
    })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Variable {
    pub name: String,
    pub value: String,
    pub ty: String,
    pub has_members: bool,
    /// Its address and its size, for a data breakpoint. The first two versions of the protocol have none.
    pub memory: Option<(u64, i8)>,
}

impl Variable {
    fn read(archive: &mut Archive<'_>, has_memory: bool) -> Option<Self> {
        Some(Self {
            name: archive.string()?,
            value: archive.string()?,
            ty: archive.string()?,
            has_members: archive.bool()?,
            memory: if has_memory { Some((archive.u64()?, archive.i8()?)) } else { None },
        })
    }

    fn write(&self, out: &mut ArchiveWriter) {
        out.string(&self.name);
        out.string(&self.value);
        out.string(&self.ty);
        out.bool(self.has_members);
        if let Some((address, size)) = self.memory {
            out.u64(address);
            out.i8(size);
        }
    }
}

/// A request for values. Its path is such as `0:%local%.Items[2]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Members { path: String },
    Value { path: String, frame: i32 },
}

impl Question {
    pub fn read(request: &Frame) -> Option<Self> {
        let mut archive = Archive(&request.body);
        let path = read_path(&mut archive)?;
        if request.kind == kind::REQUEST_VARIABLES {
            return Some(Self::Members { path });
        }
        Some(Self::Value { path, frame: archive.i32()? })
    }

    pub fn frame(&self) -> Frame {
        match self {
            Self::Members { path } => frame(kind::REQUEST_VARIABLES, |out| out.string(path)),
            Self::Value { path, frame: number } => frame(kind::REQUEST_EVALUATE, |out| {
                out.string(path);
                out.i32(*number);
            }),
        }
    }

    /// The answer to [`Self::Value`] has one variable.
    pub fn read_answer(&self, answer: &Frame) -> Option<Vec<Variable>> {
        in_either_version(&answer.body, |archive, has_memory| match (self, answer.kind) {
            (Self::Members { .. }, kind::VARIABLES) => archive.array(|item| Variable::read(item, has_memory)),
            (Self::Value { .. }, kind::EVALUATE) => Some(vec![Variable::read(archive, has_memory)?]),
            _ => None,
        })
    }

    /// With no variables, it is the answer for a path that leads nowhere.
    pub fn answer(&self, variables: &[Variable]) -> Frame {
        match self {
            Self::Members { .. } => frame(kind::VARIABLES, |out| out.array(variables, Variable::write)),
            Self::Value { .. } => {
                let failure = Variable { memory: Some((0, 0)), ..Variable::default() };
                frame(kind::EVALUATE, |out| variables.first().unwrap_or(&failure).write(out))
            }
        }
    }
}

/// Whether the engine has stopped for a step or a pause, and not for a breakpoint or an exception.
pub(super) fn read_is_step(stop: &[u8]) -> Option<bool> {
    Some(Archive(stop).string()? == "step")
}

/// An empty list of ids stands for all.
pub(super) fn all_data_breakpoints_cleared() -> Frame {
    frame(kind::CLEAR_DATA_BREAKPOINTS, |out| out.i32(0))
}

pub(super) fn frame(kind: u8, write: impl FnOnce(&mut ArchiveWriter)) -> Frame {
    let mut out = ArchiveWriter::default();
    write(&mut out);
    Frame { kind, body: out.0 }
}

fn read_path(archive: &mut Archive<'_>) -> Option<String> {
    archive.string().filter(|path| path.len() <= LONGEST_PATH)
}

/// The engine writes the version of whichever client last started debugging, even if that one bypassed the proxy.
/// `read` is told whether to expect the newer fields.
fn in_either_version<T>(body: &[u8], read: impl Fn(&mut Archive<'_>, bool) -> Option<T>) -> Option<T> {
    [true, false].into_iter().find_map(|is_newer| {
        let mut archive = Archive(body);
        let message = read(&mut archive, is_newer)?;
        archive.is_at_end().then_some(message)
    })
}
