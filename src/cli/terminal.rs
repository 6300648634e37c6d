//! Writing to the two streams, and the progress bar.
//!
//! No text of a user may steer the terminal. The functions here see to that, but for those that take `styled` text:
//! their callers make each name and excerpt [`printable`] before they add colours.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::project::mirror::Progress;
use crate::project::{WorkspaceError, printable};
use crate::text::Source;

pub(super) fn set_colors(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        clap::ColorChoice::Auto => {}
    }
}

/// Writes exactly these bytes to a file or a pipe. A terminal gets them as printable text.
pub(super) fn print_bytes(bytes: &[u8]) -> Result<(), WorkspaceError> {
    unless_pipe_closed(write_bytes(bytes))
}

/// As [`print_bytes`], for a caller that must stop when the pipe closes.
pub(super) fn write_bytes(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        out.write_all(printable::text(&Source::decode(bytes).text()).as_bytes())?;
    } else {
        out.write_all(bytes)?;
    }
    out.flush()
}

/// Writes to standard output with the colours, even into a pipe.
pub(super) fn print_always_styled(styled: &str) -> Result<(), WorkspaceError> {
    let mut out = io::stdout().lock();
    unless_pipe_closed(out.write_all(styled.as_bytes()).and_then(|()| out.flush()))
}

/// Writes to standard output, without the colours if they are not wanted.
pub(super) fn print_styled(styled: &str) -> Result<(), WorkspaceError> {
    let mut out = anstream::stdout().lock();
    unless_pipe_closed(out.write_all(styled.as_bytes()).and_then(|()| out.flush()))
}

/// A reader that has seen enough, as `head` has, is no failure.
pub(super) fn unless_pipe_closed(result: io::Result<()>) -> Result<(), WorkspaceError> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(WorkspaceError::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error.
pub(super) fn tell(text: impl Display) {
    tell_styled(&printable::text(&text.to_string()));
}

/// Writes to standard error, without the colours if they are not wanted. If that fails, there is nobody left to tell.
pub(super) fn tell_styled(styled: &str) {
    _ = anstream::stderr().write_all(styled.as_bytes());
}

pub(super) fn error(message: impl Display) {
    let style = clap::builder::styling::AnsiColor::BrightRed.on_default().bold();
    tell_styled(&format!("{style}error{style:#}: {}\n", printable::text(&message.to_string())));
}

/// `1 file`, `2 files`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Shows only on a terminal, and only once a run has proved to be long.
pub(super) struct Bar {
    bar: ProgressBar,
    is_quiet: bool,
    started: Instant,
    shown: OnceLock<()>,
}

impl Bar {
    pub fn new(is_quiet: bool) -> Self {
        Self { bar: ProgressBar::hidden(), is_quiet, started: Instant::now(), shown: OnceLock::new() }
    }
}

impl Progress for Bar {
    fn waiting_for_another_run(&self) {
        if !self.is_quiet {
            tell("Waiting for another asl process to finish with the output folder.\n");
        }
    }

    fn start(&self, total: usize) {
        self.bar.set_length(total as u64);
    }

    fn advance(&self) {
        const PATIENCE: Duration = Duration::from_millis(300);
        self.bar.inc(1);
        if !self.is_quiet && self.shown.get().is_none() && self.started.elapsed() > PATIENCE {
            self.shown.get_or_init(|| {
                self.bar.set_style(
                    ProgressStyle::with_template("{wide_bar} {pos}/{len} scripts")
                        .unwrap_or_else(|_| ProgressStyle::default_bar()),
                );
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            });
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
