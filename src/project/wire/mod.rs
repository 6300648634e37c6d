//! The bytes of the engine's debug socket, which `asl api` and `asl debug` both speak.

mod archive;
mod frame;
pub(crate) mod kind;

pub(crate) use archive::{Archive, ArchiveWriter};
pub(crate) use frame::{Frame, FrameReader, Framing};
