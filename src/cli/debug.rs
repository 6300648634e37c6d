//! `asl debug`, and the same proxy inside `asl rewrite --watch --debug`.

use super::args::{Ports, Rewrite};
use super::status::{Outcome, Status};
use super::{mirror, terminal};
use crate::debug::{Folders, PROXY_PORT, Proxy};
use crate::project::WorkspaceError;
use crate::project::api::DEFAULT_PORT;

/// Runs until it is killed. Only a failure to start ends it.
pub(super) fn run(ports: &Ports) -> Outcome {
    let proxy = Proxy::bind(ports.port, ports.engine_port)?;
    announce(&proxy)?;
    proxy.serve(None, tell);
    Ok(Status::Success)
}

pub(super) fn start_beside_watch(args: &Rewrite) -> Result<(), WorkspaceError> {
    // No asl.toml records an `--out-dir`.
    let mut folders = None;
    if args.out_dir.is_some() {
        let mirror = mirror::open(args, args.force)?;
        folders = Some(Folders { source: mirror.source.clone(), output: mirror.folder.clone() });
    }
    let proxy = Proxy::bind(args.port.unwrap_or(PROXY_PORT), args.engine_port.unwrap_or(DEFAULT_PORT))?;
    announce(&proxy)?;
    std::thread::spawn(move || proxy.serve(folders, tell));
    Ok(())
}

fn announce(proxy: &Proxy) -> Result<(), WorkspaceError> {
    terminal::print_bytes(format!("listening on {}\n", proxy.address).as_bytes())
}

/// The prefix tells these lines from those of a watch.
fn tell(note: &str) {
    terminal::tell(format_args!("debug: {note}\n"));
}
