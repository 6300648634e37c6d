//! A program in a terminal of its own, through tmux.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::home::{Home, run};

pub struct Terminal<'a>(&'a Home);

impl<'a> Terminal<'a> {
    pub fn start(home: &'a Home, arguments: &[&str]) -> Self {
        let terminal = Self(home);
        // Several arguments, so that tmux starts no shell.
        let session = ["new-session", "-d", "-x", "120", "-y", "40", "env", "COLORTERM=truecolor"];
        run(terminal.tmux().args(session).args(arguments));
        terminal
    }

    fn tmux(&self) -> Command {
        let mut command = self.0.command("tmux");
        command.args(["-f", "/dev/null", "-S"]).arg(self.0.path("tmux.socket"));
        command
    }

    pub fn press(&self, keys: &[&str]) {
        // To tmux, a `;` at the end of an argument ends the command.
        let escaped = keys.iter().map(|key| key.strip_suffix(';').map_or(key.to_string(), |key| format!("{key}\\;")));
        run(self.tmux().arg("send-keys").args(escaped));
    }

    /// The first screen that passes a check.
    pub fn wait_for(&self, what: &str, is_ready: impl Fn(&Screen) -> bool) -> Screen {
        let start = Instant::now();
        loop {
            let screen = Screen::parse(&run(self.tmux().args(["capture-pane", "-p", "-e"])));
            if is_ready(&screen) {
                return screen;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "waited in vain for {what}:\n{}", screen.text);
            thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        // The server has gone already if its program ended.
        _ = self.tmux().arg("kill-server").output();
    }
}

/// Red, green and blue, or nothing for a colour from the terminal's palette.
pub type Colour = Option<[u8; 3]>;

#[derive(Default)]
pub struct Screen {
    pub text: String,
    /// The foreground of each byte of the text.
    colours: Vec<Colour>,
}

impl Screen {
    fn parse(capture: &str) -> Self {
        let (mut screen, mut colour) = (Self::default(), None);
        for (index, mut text) in capture.split("\x1b[").enumerate() {
            if index > 0 {
                let codes;
                (codes, text) = text.split_once('m').unwrap();
                colour = foreground(codes, colour);
            }
            screen.text += text;
            screen.colours.resize(screen.text.len(), colour);
        }
        screen
    }

    /// The colour of the character after the `^` in a piece of the screen's text.
    pub fn colour(&self, place: &str) -> Colour {
        let start = self.text.find(&place.replace('^', "")).unwrap_or_else(|| panic!("no {place} in\n{}", self.text));
        self.colours[start + place.find('^').unwrap()]
    }
}

/// The foreground after one graphics sequence.
fn foreground(codes: &str, mut colour: Colour) -> Colour {
    let mut codes = codes.split(';').map(|code| code.parse::<u8>().ok());
    while let Some(code) = codes.next() {
        match code {
            Some(0 | 30..=37 | 39 | 90..=97) => colour = None,
            Some(layer @ (38 | 48 | 58)) => {
                let mut next = || codes.next().flatten().unwrap();
                let (is_direct, first) = (next() == 2, next());
                let value = is_direct.then(|| [first, next(), next()]);
                if layer == 38 {
                    colour = value;
                }
            }
            _ => {}
        }
    }
    colour
}
