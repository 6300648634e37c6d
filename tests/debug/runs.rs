//! What a user does with Gate.as in a debugger. Each run is made with both framings and both commands.

use crate::client::{Client, Go};
use crate::engine::{Engine, FRAMINGS};
use crate::game::{Game, Host, Proxy};

const GATE: &str = include_str!("Gate.as");

const TWICE: &str = "Arm::<lambda Twice>";
const ON_HIT: &str = "Arm::<lambda OnHit>";
const REMOVE_ALL: &str = "Arm::<lambda RemoveAll>";

struct Run {
    client: Client,
    proxy: Proxy,
    engine: Engine,
    game: Game,
    host: Host,
}

/// Calls `test` with a client that is connected to the proxy, and an engine that does not listen yet.
fn each_way(script: &str, test: impl Fn(Run)) {
    for framing in FRAMINGS {
        for host in [Host::Watcher, Host::Alone] {
            println!("{framing}, {host:?}");
            let game = Game::new(script);
            let engine = Engine::load(&game.mirror(), framing);
            let proxy = game.proxy(host, engine.port);
            test(Run { client: Client::connect(proxy.port), proxy, engine, game, host });
        }
    }
}

/// Calls `test` once `Start` has stopped at a breakpoint on the line that has `text`.
fn stopped_at(text: &str, test: impl Fn(Run)) {
    each_way(GATE, |mut run| {
        run.engine.listen();
        run.client.start_debugging();
        run.client.wait_for_engine();
        run.break_at(&[text]);
        run.call("Start");
        test(run);
    });
}

impl Run {
    #[track_caller]
    fn break_at(&mut self, texts: &[&str]) {
        let lines: Vec<_> = texts.iter().map(|text| self.game.line(text)).collect();
        self.client.set_breakpoints(&self.game.source(), &lines);
        assert_eq!(self.client.settle(), lines);
    }

    #[track_caller]
    fn call(&mut self, function: &str) {
        self.engine.run(function);
        assert_eq!(self.client.wait_for_stop(), "breakpoint");
    }

    /// Continues, and expects no further stop.
    fn finish(&mut self) {
        self.client.go(Go::Continue);
        self.engine.finish();
    }

    #[track_caller]
    fn step(&mut self, how: Go, function: &str, text: &str) {
        self.client.go(how);
        assert_eq!(self.client.wait_for_stop(), "step");
        self.assert_at(function, text);
    }

    #[track_caller]
    fn assert_at(&mut self, function: &str, text: &str) {
        let stack = self.client.stack();
        assert_eq!((stack[0].name.as_str(), stack[0].line), (function, self.game.line(text)), "{stack:#?}");
        assert_eq!(stack[0].file, self.game.source());
    }

    fn locals(&mut self, frame: usize) -> Vec<String> {
        let variables = self.client.variables(&format!("{frame}:%local%"));
        let mut shown: Vec<_> = variables.iter().map(|local| format!("{} = {}", local.name, local.value)).collect();
        shown.sort();
        shown
    }

    /// Saves an edit, has the engine reload it, and returns the lines and texts of the errors.
    #[track_caller]
    fn edit(&mut self, old: &str, new: &str, outcome: &str) -> Vec<(i32, String)> {
        self.game.edit(self.host, old, new);
        assert_eq!(self.engine.reload(), outcome);
        let (file, diagnostics) = self.client.diagnostics();
        assert_eq!(file, self.game.source());
        assert!(diagnostics.iter().all(|item| !item.text.contains("Asl")), "{diagnostics:#?}");
        self.client.settle();
        diagnostics.into_iter().filter(|item| item.is_error).map(|item| (item.line, item.text)).collect()
    }
}

#[test]
fn a_stop_in_a_nested_body_shows_the_stack_of_the_source() {
    stopped_at("int Doubled", |mut run| {
        let stack = run.client.stack();
        let shown: Vec<_> = stack.iter().map(|frame| (frame.name.as_str(), frame.line)).collect();
        let expected = [(TWICE, "int Doubled"), (ON_HIT, "Total +="), ("Arm", "Broadcast(3)"), ("Start", "Gate.Arm")];
        assert_eq!(shown, expected.map(|(name, text)| (name, run.game.line(text))));
        assert!(stack.iter().all(|frame| frame.file == run.game.source()), "{stack:#?}");
        run.finish();
    });
}

#[test]
fn shared_variables_and_parameters_show_their_values() {
    stopped_at("return Doubled", |mut run| {
        assert_eq!(run.locals(0), ["Amount = 3", "Count = 1", "Doubled = 6"]);
        assert_eq!(run.locals(1), ["Bonus = 15", "Count = 1", "Damage = 3"]);
        // The parameter itself still holds 5.
        assert_eq!(run.locals(2), ["Bonus = 15", "Count = 1"]);

        let count = run.client.watch("Count", 0);
        assert_eq!((&*count.value, &*count.kind, count.has_members, count.size), ("1", "int", false, 4));
        assert_eq!(run.client.watch("Count", 2).address, count.address);
        for frame in [1, 2] {
            assert_eq!(run.client.watch("Bonus", frame).value, "15");
        }
        assert_eq!(run.client.watch("Missing", 0).value, "");

        let members: Vec<_> = run.client.variables("0:%this%").into_iter().map(|member| member.name).collect();
        assert!(members.contains(&"Total".to_owned()), "{members:?}");
        assert!(members.iter().all(|name| !name.contains("Asl")), "{members:?}");
        run.finish();
    });
}

#[test]
fn a_shared_variable_may_be_a_subscript() {
    stopped_at("Log(", |mut run| {
        run.finish();
        run.engine.run("Hit");
        run.engine.finish();
        run.edit("Count += 1;", "Count = 1;", "ok");
        run.break_at(&["Total +="]);
        run.call("Hit");
        assert_eq!(run.client.watch("Scores[0]", 0).value, "22");
        assert_eq!(run.client.watch("Scores[Count]", 0).value, "47");
        run.finish();
    });
}

#[test]
fn step_over_stays_in_the_function() {
    stopped_at("int Count = 0", |mut run| {
        for text in ["OnHit.AddLambda", "Bonus += 10", "Broadcast(3)", "Scores.RemoveAll", "Log("] {
            run.step(Go::Over, "Arm", text);
        }
        run.finish();
    });
}

#[test]
fn step_into_enters_the_handler_of_an_event_and_a_callable_local() {
    stopped_at("Broadcast(3)", |mut run| {
        run.step(Go::Into, ON_HIT, "Count += 1");
        run.step(Go::Over, ON_HIT, "auto Twice");
        run.step(Go::Over, ON_HIT, "Total +=");
        run.step(Go::Into, TWICE, "int Doubled");
        run.step(Go::Over, TWICE, "return Doubled");
        run.step(Go::Out, ON_HIT, "Scores.Add");
        run.step(Go::Out, "Arm", "Scores.RemoveAll");
        run.finish();
    });
}

#[test]
fn step_into_enters_the_lambda_of_an_algorithm() {
    stopped_at("Scores.RemoveAll", |mut run| {
        run.step(Go::Into, REMOVE_ALL, "bool bIsLow");
        assert_eq!(run.locals(0), ["Bonus = 15", "Score = 22"]);
        run.step(Go::Over, REMOVE_ALL, "return bIsLow");
        run.step(Go::Out, "Arm", "Log(");
        run.finish();
    });
}

#[test]
fn step_into_passes_over_the_making_of_a_closure() {
    stopped_at("int Count = 0", |mut run| {
        run.step(Go::Into, "Arm", "OnHit.AddLambda");
        run.step(Go::Into, "Arm", "Bonus += 10");
        run.finish();
    });
}

#[test]
fn pause_stops_on_a_line_of_the_source() {
    stopped_at("Log(", |mut run| {
        run.finish();
        run.client.go(Go::Pause);
        run.client.settle();
        run.engine.run("Hit");
        run.client.wait_for_stop();
        run.assert_at("Hit", "Broadcast(4)");
        run.finish();
    });
}

#[test]
fn an_edited_body_stops_again_after_a_reload() {
    stopped_at("int Doubled", |mut run| {
        run.finish();
        assert_eq!(run.edit("Amount * 2", "Amount * 20", "ok"), []);
        run.call("Hit");
        run.assert_at(TWICE, "int Doubled");
        run.step(Go::Over, TWICE, "return Doubled");
        assert_eq!(run.locals(0), ["Amount = 4", "Count = 2", "Doubled = 80"]);
        run.finish();
    });
}

/// An editor moves its breakpoints with the text, and sets them as it saves. The engine then still runs the old code.
#[test]
fn a_breakpoint_that_is_set_before_the_reload_finds_the_new_code() {
    stopped_at("int Doubled", |mut run| {
        run.finish();
        let added = "int Doubled = Amount * 2;\n                Doubled += 7;";
        run.game.edit(run.host, "int Doubled = Amount * 2;", added);
        run.client.set_breakpoints(&run.game.source(), &[run.game.line("return Doubled")]);
        run.client.settle();
        assert_eq!(run.engine.reload(), "ok");
        run.client.diagnostics();
        assert_eq!(run.client.settle(), [run.game.line("return Doubled")]);
        run.call("Hit");
        run.assert_at(TWICE, "return Doubled");
        assert_eq!(run.client.watch("Doubled", 0).value, "15");
        run.finish();
    });
}

fn assert_stops_in_hit_and_then_in_twice(run: &mut Run) {
    run.call("Hit");
    run.assert_at("Hit", "Broadcast(4)");
    run.client.go(Go::Continue);
    assert_eq!(run.client.wait_for_stop(), "breakpoint");
    run.assert_at(TWICE, "int Doubled");
    run.finish();
}

/// The new lambda takes a page, so the code below it moves to later ones.
#[test]
fn breakpoints_follow_code_that_a_reload_moves_to_another_page() {
    stopped_at("Log(", |mut run| {
        run.finish();
        run.break_at(&["int Doubled", "Broadcast(4)"]);
        let deeper = "auto One = [] { auto Two = [] { return 1; }; return Two(); }; return Doubled + Count + One();";
        assert_eq!(run.edit("return Doubled + Count;", deeper, "ok"), []);
        assert_stops_in_hit_and_then_in_twice(&mut run);
    });
}

#[test]
fn a_failed_reload_reports_the_source_line_and_the_old_code_still_stops() {
    stopped_at("int Doubled", |mut run| {
        run.finish();
        run.break_at(&["int Doubled", "Broadcast(4)"]);
        // The mirror gets another page, which the running code does not have.
        let broken = "auto One = [] { auto Two = [] { return 1; }; return Two(); }; Unknown(One()); return Count;";
        let errors = run.edit("return Doubled + Count;", broken, "failed");
        assert!(!errors.is_empty());
        for (line, text) in errors {
            assert_eq!(line, run.game.line("Unknown"), "{text}");
        }

        assert_stops_in_hit_and_then_in_twice(&mut run);

        assert_eq!(run.edit("Unknown(One());", "Doubled += One();", "ok"), []);
        assert_stops_in_hit_and_then_in_twice(&mut run);
    });
}

#[test]
fn a_removed_breakpoint_stops_no_more() {
    stopped_at("int Doubled", |mut run| {
        run.break_at(&[]);
        run.finish();
        run.engine.run("Hit");
        run.engine.finish();
        assert!(!run.client.has_unread_stop());
    });
}

#[test]
fn breakpoints_survive_a_restart_of_the_engine() {
    stopped_at("int Doubled", |mut run| {
        // It ends in the middle of a pause.
        run.engine.restart();
        run.client.wait_for_engine();
        assert_eq!(run.client.settle(), [run.game.line("int Doubled")]);
        run.call("Start");
        run.assert_at(TWICE, "int Doubled");
        run.finish();
    });
}

#[test]
fn the_editor_may_start_before_the_engine() {
    each_way(GATE, |mut run| {
        run.client.start_debugging();
        run.client.set_breakpoints(&run.game.source(), &[run.game.line("int Doubled")]);
        run.engine.listen();
        run.client.wait_for_engine();
        assert_eq!(run.client.settle(), [run.game.line("int Doubled")]);
        run.call("Start");
        run.assert_at(TWICE, "int Doubled");
        run.finish();
    });
}

#[test]
fn the_engine_may_start_before_the_proxy_and_outlast_it() {
    stopped_at("int Doubled", |mut run| {
        // The end of the proxy must not leave the game paused.
        run.proxy = run.game.proxy(Host::Alone, run.engine.port);
        run.engine.finish();
        run.client = Client::connect(run.proxy.port);
        run.client.start_debugging();
        run.break_at(&["return Doubled"]);
        run.call("Hit");
        run.assert_at(TWICE, "return Doubled");
        run.finish();
    });
}

/// VS Code starts a proxy of its own, and the port in its settings may be that of another.
#[test]
fn two_proxies_in_a_row_act_as_one() {
    each_way(GATE, |mut run| {
        run.engine.listen();
        let second = run.game.proxy(Host::Alone, run.proxy.port);
        run.client = Client::connect(second.port);
        run.client.start_debugging();
        run.client.wait_for_engine();
        run.break_at(&["Total +="]);
        run.call("Start");
        run.step(Go::Into, TWICE, "int Doubled");
        assert_eq!(run.locals(0), ["Amount = 3", "Count = 1"]);
        run.finish();
    });
}

#[test]
fn a_language_server_hears_of_the_errors_of_the_first_compile() {
    let broken = GATE.replace("Amount * 2", "Amount * Gone").replace("Score < Bonus", "Score < Lost");
    each_way(&broken, |mut run| {
        run.engine.listen();
        run.client.request_database();
        run.client.wait_for_database();
        let (file, diagnostics) = run.client.diagnostics();
        assert_eq!(file, run.game.source());
        for name in ["Gone", "Lost"] {
            let error = diagnostics.iter().find(|item| item.is_error && item.text.contains(name));
            assert_eq!(error.map(|error| error.line), Some(run.game.line(name)), "{diagnostics:#?}");
        }
    });
}
