//! The state machine, on real output. `tests/cli/debug.rs` adds the sockets and the disk.

mod breakpoints;
mod script;
mod steps;
mod variables;
mod wire;

use indoc::indoc;

use super::action::Action;
use super::memory::{Memory, rewritten};
use super::messages::{self, SetBreakpoint, StackFrame};
use super::translator::{Event, Translator};
use crate::options::Layout;
use crate::project::wire::{Frame, kind};

const SOURCE: &str = "/src/Gate.as";
const OUTPUT: &str = "/out/Gate.as";

const GATE: &str = indoc! {"
    class AGate : AActor
    {
        void Arm(AActor Step)
        {
            OnHit.AddLambda([&Step]()
            {
                Step = nullptr;

                First(Step);
            }
            );
            auto Twice = [](int X) { return 2 * X; };
            auto Zero = 0;
            Second(Twice(3));
        }
        void Only(int Step)
        {
            OnHit.AddLambda([Step]() {
                InPlace(Step);
            });
        }
        int Field;
    }
    delegate void FStep(int Frame) owning;
"};

/// One client that is debugging `GATE`.
struct Run {
    translator: Translator,
    files: Memory,
    output: String,
}

impl Run {
    fn new() -> Self {
        let files = Memory::default();
        let output = rewritten(GATE, Layout::Paged);
        files.write("Gate.as", &output);
        let mut run = Self { translator: Translator::new(Box::new(files.clone())), files, output };
        run.handle(Event::ClientCame);
        run.handle(Event::EngineCame);
        run.engine(Frame::empty(kind::BREAK_FILTERS));
        run.client(Frame::empty(kind::START_DEBUGGING));
        run
    }

    fn handle(&mut self, event: Event) -> Vec<Action> {
        self.translator.handle(0, event)
    }

    fn client(&mut self, frame: Frame) -> Vec<Action> {
        self.handle(Event::FromClient(frame))
    }

    fn engine(&mut self, frame: Frame) -> Vec<Action> {
        self.handle(Event::FromEngine(frame))
    }

    /// Each frame is the start of a function's name, and a line of the output.
    fn stop(&mut self, reason: &str, stack: &[(&str, i32)]) -> Vec<Action> {
        assert_eq!(self.engine(stopped(reason)), [Action::ToEngine(0, Frame::empty(kind::REQUEST_CALL_STACK))]);
        let mut frames = Vec::new();
        for &(start, line) in stack {
            let (name, file) =
                if start.starts_with("(C++)") { (start, "::FEvent") } else { (name_in(&self.output, start), OUTPUT) };
            frames.push(StackFrame { name: name.to_owned(), file: file.to_owned(), line, module: Some(String::new()) });
        }
        self.engine(messages::call_stack(&frames))
    }
}

fn name_in<'a>(output: &'a str, start: &str) -> &'a str {
    output.split([' ', '(', '\n', ',', ';']).find(|word| word.starts_with(start)).unwrap()
}

fn line_in(output: &str, text: &str) -> i32 {
    output.lines().position(|line| line.contains(text)).unwrap() as i32 + 1
}

fn stopped(reason: &str) -> Frame {
    messages::frame(kind::HAS_STOPPED, |out| [reason, "", ""].into_iter().for_each(|text| out.string(text)))
}

fn breakpoint(file: &str, line: i32, id: i32) -> Frame {
    SetBreakpoint { file: file.to_owned(), line, id, module: None }.frame()
}
