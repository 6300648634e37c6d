//! `asl debug`, between clients and an engine that each test plays itself. `src/debug/tests` has the finer cases.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::process::Child;
use std::time::{Duration, Instant};

use indoc::indoc;
use socket2::{Domain, SockRef, Socket, Type};

use crate::sandbox::Sandbox;
use crate::wire::kinds::*;
use crate::wire::{Peer, announced_port, array, int, stack_frame, string, variable};

const PAGED: &str = "source = 'Source'\noutput = 'Script'\nlayout = 'paged'\n";
const JOINED: &str = "source = 'Source'\noutput = 'Script'\n";
const GATE: &str = indoc! {"
    class AGate : AActor
    {
        void Arm(int Step)
        {
            OnHit.AddLambda([Step]() {
                First(Step);

                Second();
            });
            Third();
        }
    }
"};

struct Proxy {
    sandbox: Sandbox,
    child: Child,
    port: u16,
    engine: TcpListener,
}

impl Proxy {
    /// Its working folder is above the game's.
    fn of_game(settings: &str) -> Self {
        let sandbox = Sandbox::with(&[("Game/asl.toml", settings), ("Game/Source/Doors/Gate.as", GATE)]);
        sandbox.run(0, "rewrite Game/Source");
        Self::start(sandbox, "debug")
    }

    fn start(sandbox: Sandbox, command: &str) -> Self {
        Self::start_with(sandbox, command, TcpListener::bind("127.0.0.1:0").unwrap())
    }

    fn start_with(sandbox: Sandbox, command: &str, engine: TcpListener) -> Self {
        let arguments = format!("{command} --port 0 --engine-port {}", engine.local_addr().unwrap().port());
        let mut child = sandbox.command(&arguments).stderr(File::create(sandbox.path("log")).unwrap()).spawn().unwrap();
        Self { port: announced_port(&mut child), sandbox, child, engine }
    }

    /// As the engine spells it.
    fn path(&self, path: &str) -> String {
        let root = self.sandbox.path("").canonicalize().unwrap().display().to_string();
        format!("{}/{path}", root.trim_start_matches(r"\\?\").replace('\\', "/"))
    }

    fn source(&self) -> String {
        self.path("Game/Source/Doors/Gate.as")
    }

    fn output(&self) -> String {
        self.path("Game/Script/Doors/Gate.as")
    }

    fn accept(&self, counts_type: bool) -> Peer {
        let mut engine = Peer::engine(&self.engine, counts_type);
        answer_filters(&mut engine);
        engine
    }

    /// A client, and the engine's end of its connection.
    fn connect(&self) -> (Peer, Peer) {
        (Peer::client(self.port), self.accept(false))
    }

    fn debug(&self) -> (Peer, Peer) {
        let (mut client, mut engine) = self.connect();
        pass(&mut client, &mut engine, START_DEBUGGING, &int(2));
        (client, engine)
    }

    fn lifted_function(&self) -> String {
        let output = self.sandbox.read("Game/Script/Doors/Gate.as");
        output.split([' ', '(']).find(|word| word.starts_with("Asl_AGate")).unwrap().to_owned()
    }

    #[track_caller]
    fn until_logged(&self, text: &str) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.sandbox.read("log").contains(text) {
            assert!(Instant::now() < deadline, "{}", self.sandbox.read("log"));
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[track_caller]
fn expect(peer: &mut Peer, kind: u8, body: &[u8]) {
    let (real_kind, real_body) = peer.receive().unwrap();
    assert_eq!((real_kind, real_body.escape_ascii().to_string()), (kind, body.escape_ascii().to_string()));
}

#[track_caller]
fn pass(from: &mut Peer, to: &mut Peer, kind: u8, body: &[u8]) {
    from.send(kind, body);
    expect(to, kind, body);
}

#[track_caller]
fn expect_closed(peer: &mut Peer) {
    let result = peer.stream.read_to_end(&mut Vec::new());
    assert!(!result.is_err_and(|error| matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)));
}

#[track_caller]
fn answer_filters(engine: &mut Peer) {
    expect(engine, REQUEST_BREAK_FILTERS, &[]);
    engine.send(BREAK_FILTERS, &filters());
}

/// Its length is one more than a multiple of four.
fn filters() -> Vec<u8> {
    array(&[[string("break:x"), string("Side")].concat()])
}

fn request(file: &str, line: i32) -> Vec<u8> {
    [string(file), int(line), int(7), string("Source.Wrong")].concat()
}

fn moved(file: &str, line: i32) -> Vec<u8> {
    [string(file), int(line), int(7)].concat()
}

/// As the engine gets it.
fn breakpoint(file: &str, line: i32, module: &str) -> Vec<u8> {
    [string(file), int(line), int(line), string(module)].concat()
}

fn errors(file: &str, items: &[(&str, i32, i32)]) -> Vec<u8> {
    let error =
        |&(text, line, column): &(&str, i32, i32)| [string(text), int(line), int(column), int(1), int(0)].concat();
    [string(file), array(&items.iter().map(error).collect::<Vec<_>>())].concat()
}

fn stop(reason: &str) -> Vec<u8> {
    [string(reason), int(0), int(0)].concat()
}

#[track_caller]
fn stop_at(engine: &mut Peer, reason: &str, stack: &[u8]) {
    engine.send(HAS_STOPPED, &stop(reason));
    expect(engine, REQUEST_CALL_STACK, &[]);
    engine.send(CALL_STACK, stack);
}

#[test]
fn a_run_in_either_framing_speaks_of_the_source() {
    let proxy = Proxy::of_game(PAGED);
    let (source, output) = (proxy.source(), proxy.output());
    for counts_type in [false, true] {
        let mut client = Peer::client(proxy.port);
        let mut engine = proxy.accept(counts_type);
        pass(&mut client, &mut engine, UNKNOWN, b"abc");
        pass(&mut engine, &mut client, UNKNOWN, b"defg");
        pass(&mut client, &mut engine, START_DEBUGGING, &int(2));
        client.send(SET_BREAKPOINT, &request(&source, 7));
        expect(&mut engine, SET_BREAKPOINT, &breakpoint(&output, 1008, "Doors.Gate"));
        expect(&mut client, SET_BREAKPOINT, &moved(&source, 8));

        let stack = array(&[stack_frame(&proxy.lifted_function(), &output, 1008)]);
        stop_at(&mut engine, "breakpoint", &stack);
        expect(&mut client, HAS_STOPPED, &stop("breakpoint"));
        pass(&mut client, &mut engine, REQUEST_CALL_STACK, &[]);
        engine.send(CALL_STACK, &stack);
        expect(&mut client, CALL_STACK, &array(&[stack_frame("Arm::<lambda OnHit>", &source, 8)]));

        pass(&mut client, &mut engine, REQUEST_VARIABLES, &string("0:%local%"));
        let hidden = variable("AslArg0", "1", "int", false, 1);
        engine.send(VARIABLES, &array(&[hidden, variable("Count", "{ Box }", "UAslBox_Arm", true, 2)]));
        expect(&mut engine, REQUEST_VARIABLES, &string("0:%local%.Count"));
        engine.send(VARIABLES, &array(&[variable("Value", "5", "int", false, 3)]));
        expect(&mut client, VARIABLES, &array(&[variable("Count", "5", "int", false, 3)]));

        // A client that vanishes leaves no game paused.
        drop(client);
        expect(&mut engine, STOP_DEBUGGING, &[]);
        expect(&mut engine, DISCONNECT, &[]);
        expect_closed(&mut engine);
    }
}

#[test]
fn each_client_gets_its_own_replies_and_every_real_stop_once() {
    let proxy = Proxy::of_game(PAGED);
    let (mut server, mut servers_engine) = proxy.connect();
    let (mut adapter, mut engine) = proxy.debug();
    pass(&mut server, &mut servers_engine, REQUEST_DATABASE, &[]);
    pass(&mut servers_engine, &mut server, DATABASE, &string("{}"));

    pass(&mut adapter, &mut engine, STEP_IN, &[]);
    for (kind, body) in [(HAS_STOPPED, stop("step")), (HAS_CONTINUED, Vec::new()), (HAS_STOPPED, stop("step"))] {
        servers_engine.send(kind, &body);
    }
    stop_at(&mut engine, "step", &array(&[]));
    expect(&mut engine, STEP_IN, &[]);
    engine.send(HAS_CONTINUED, &[]);
    stop_at(&mut engine, "step", &array(&[stack_frame(&proxy.lifted_function(), &proxy.output(), 1006)]));
    for (client, engine) in [(&mut adapter, &mut engine), (&mut server, &mut servers_engine)] {
        expect(client, HAS_STOPPED, &stop("step"));
        pass(engine, client, UNKNOWN, b"nothing came between");
    }
}

#[test]
fn errors_on_any_kind_of_line_go_to_the_source_and_clear_again() {
    for settings in [PAGED, JOINED] {
        let proxy = Proxy::of_game(settings);
        let (mut client, mut engine) = proxy.connect();
        let text = proxy.sandbox.read("Game/Script/Doors/Gate.as");
        let position =
            |word| text.lines().zip(1..).find_map(|(line, n)| Some((n, line.find(word)? as i32 + 1))).unwrap();
        let (body, generated) = (position("Second"), position("AslCapture_Step;"));
        let name = format!("AslMine in {}", proxy.lifted_function());
        let inside = "'AslCapture_Step', bAslFirst or Asleep in AslInvoke";
        let items = [(name.as_str(), body.0, body.1), (inside, generated.0, generated.1)];
        engine.send(DIAGNOSTICS, &errors(&proxy.output(), &items));
        let shown =
            [("AslMine in Arm::<lambda OnHit>", 8, 13), ("'Step', <generated> or Asleep in <generated>", 5, 25)];
        expect(&mut client, DIAGNOSTICS, &errors(&proxy.source(), &shown));

        fs::remove_file(proxy.source()).unwrap();
        engine.send(DIAGNOSTICS, &errors(&proxy.output(), &[]));
        expect(&mut client, DIAGNOSTICS, &errors(&proxy.source(), &[]));
    }
}

#[test]
fn a_breakpoint_in_an_edited_source_is_placed_when_the_engine_catches_up() {
    let proxy = Proxy::of_game(PAGED);
    let (source, output) = (proxy.source(), proxy.output());
    let (mut client, mut engine) = proxy.debug();
    proxy.sandbox.write("Game/Source/Doors/Gate.as", format!("\n\n\n\n{GATE}"));
    client.send(SET_BREAKPOINT, &request(&source, 11));
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&output, 11, "Doors.Gate"));
    engine.send(SET_BREAKPOINT, &[string(&output), int(-1), int(11)].concat());

    proxy.sandbox.run(0, "rewrite Game/Source");
    engine.send(DIAGNOSTICS, &errors(&output, &[]));
    expect(&mut client, DIAGNOSTICS, &errors(&source, &[]));
    answer_filters(&mut engine);
    expect(&mut engine, CLEAR_BREAKPOINTS, &[string(&output), string("Doors.Gate")].concat());
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&output, 1012, "Doors.Gate"));
    expect(&mut client, SET_BREAKPOINT, &moved(&source, 12));
}

#[test]
fn a_breakpoint_in_a_joined_body_is_rejected_with_advice_once() {
    let proxy = Proxy::of_game(JOINED);
    let (mut client, _engine) = proxy.debug();
    // An edit that leaves the output as it is does not make it stale.
    proxy.sandbox.write("Game/Source/Doors/Gate.as", GATE);
    for line in [6, 7, 8] {
        client.send(SET_BREAKPOINT, &request(&proxy.source(), line));
        expect(&mut client, SET_BREAKPOINT, &moved(&proxy.source(), -1));
    }
    assert_eq!(proxy.sandbox.read("log").matches("layout = \"paged\"").count(), 1);
}

#[test]
fn a_restarted_engine_is_told_all_that_the_last_one_knew() {
    let proxy = Proxy::of_game(PAGED);
    let (mut client, mut engine) = proxy.debug();
    let options = array(&[string("break:x")]);
    pass(&mut client, &mut engine, OPTIONS, &options);
    pass(&mut client, &mut engine, REQUEST_DATABASE, &[]);
    stop_at(&mut engine, "exception", &array(&[]));
    expect(&mut client, HAS_STOPPED, &stop("exception"));
    pass(&mut client, &mut engine, REQUEST_VARIABLES, &string("0:%this%"));
    client.send(SET_BREAKPOINT, &request(&proxy.source(), 6));

    drop(engine);
    expect(&mut client, VARIABLES, &array(&[]));
    expect(&mut client, HAS_CONTINUED, &[]);
    proxy.until_logged("engine gone");
    let mut engine = proxy.accept(true);
    expect(&mut engine, START_DEBUGGING, &int(2));
    expect(&mut engine, OPTIONS, &options);
    expect(&mut engine, CLEAR_BREAKPOINTS, &[string(&proxy.output()), string("Doors.Gate")].concat());
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&proxy.output(), 1006, "Doors.Gate"));
    expect(&mut engine, REQUEST_DATABASE, &[]);
}

#[test]
fn a_client_that_starts_first_waits_for_the_engine() {
    // It holds its port, so that no other test can take it, and refuses connections until it listens.
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let proxy = Proxy::start_with(Sandbox::with(&[]), "debug", socket.into());
    let mut client = Peer::client(proxy.port);
    client.send(REQUEST_BREAK_FILTERS, &[]);
    proxy.until_logged("waiting for the engine");

    SockRef::from(&proxy.engine).listen(1).unwrap();
    let mut engine = proxy.accept(false);
    answer_filters(&mut engine);
    expect(&mut client, BREAK_FILTERS, &filters());
    proxy.until_logged("engine connected");
}

#[test]
fn a_path_may_have_any_case_and_slash_and_may_have_lost_its_letters() {
    // The low bytes of the folder's last three letters are a slash, a backslash and a NUL.
    let plugin = "Plugins/Dörr ДЯќ一";
    let proxy = Proxy::of_game(PAGED);
    proxy.sandbox.write(&format!("{plugin}/asl.toml"), PAGED);
    proxy.sandbox.write(&format!("{plugin}/Source/Gate.as"), GATE);
    let mut rewrite = proxy.sandbox.command("rewrite");
    assert!(rewrite.current_dir(proxy.sandbox.path(plugin)).output().unwrap().status.success());
    let (mut client, mut engine) = proxy.debug();

    let spelling = proxy.path(&format!(r"{plugin}\source\GATE.as"));
    let low_bytes: Vec<u8> = spelling.encode_utf16().map(|unit| unit as u8).chain([0]).collect();
    client.send(SET_BREAKPOINT, &[int(low_bytes.len() as i32), low_bytes, int(7), int(7)].concat());
    let output = proxy.path(&format!("{plugin}/Script/Gate.as"));
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&output, 1008, "Gate"));
    expect(&mut client, SET_BREAKPOINT, &moved(&spelling, 8));

    let in_capitals = proxy.path(&format!("{plugin}/Source/Gate.as").to_uppercase());
    client.send(SET_BREAKPOINT, &request(&in_capitals, 6));
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&output, 1006, "Gate"));

    let in_ansi = output.replace(|letter: char| !letter.is_ascii(), "?");
    engine.send(CALL_STACK, &array(&[stack_frame("Arm", &in_ansi, 10), stack_frame("Arm", &proxy.output(), 10)]));
    let source = proxy.path(&format!("{plugin}/Source/Gate.as"));
    expect(
        &mut client,
        CALL_STACK,
        &array(&[stack_frame("Arm", &source, 10), stack_frame("Arm", &proxy.source(), 10)]),
    );
}

#[test]
fn a_script_with_no_source_and_a_breakpoint_in_the_mirror_keep_their_lines() {
    let proxy = Proxy::of_game(PAGED);
    proxy.sandbox.write("Game/Script/Stranger.as", "void F() {}");
    let stranger = proxy.path("Game/Script/Stranger.as");
    let (mut client, mut engine) = proxy.debug();
    for (file, line, module) in [(&stranger, 1, "Source.Wrong"), (&proxy.output(), 1007, "Doors.Gate")] {
        client.send(SET_BREAKPOINT, &request(file, line));
        expect(&mut engine, SET_BREAKPOINT, &breakpoint(file, line, module));
        engine.send(SET_BREAKPOINT, &[string(file), int(line + 1), int(line)].concat());
        expect(&mut client, SET_BREAKPOINT, &moved(file, line + 1));
    }
    pass(&mut engine, &mut client, DIAGNOSTICS, &errors(&stranger, &[("wrong", 1, 1)]));
}

#[test]
fn a_bad_frame_closes_only_its_own_connection() {
    let proxy = Proxy::of_game(PAGED);
    let (mut good, mut goods_engine) = proxy.connect();
    let cases: [(bool, &[u8], &str); 5] = [
        (true, b"\x01\x00\x10\x00", "client: a message has the wrong length 1048577"),
        (true, b"\x00\x00\x00\x00", "client: a message has the wrong length 0"),
        (true, b"\x05\x00\x00\x00\x0a\x1b[2J", "it sent a malformed message of type 10"),
        (false, b"\x1b[2J\x1b[H", "from the engine, a message has the wrong length"),
        (false, b"\x04\x00\x00\x00\x08\x1b[2J", "the engine sent it a malformed message of type 8"),
    ];
    for (is_from_client, bytes, message) in cases {
        let (mut client, mut engine) = proxy.connect();
        if is_from_client { &client } else { &engine }.stream.try_clone().unwrap().write_all(bytes).unwrap();
        expect_closed(&mut client);
        expect_closed(&mut engine);
        proxy.until_logged(message);
    }
    pass(&mut good, &mut goods_engine, UNKNOWN, &vec![1; (1 << 20) - 1]);
    assert!(!proxy.sandbox.read("log").contains('\x1b'));
}

#[test]
fn a_large_database_waits_for_its_client_but_not_without_limit() {
    let proxy = Proxy::of_game(PAGED);
    let (mut client, mut engine) = proxy.connect();
    let chunk = vec![b'x'; 8 << 20];
    (0..8).for_each(|_| engine.send(DATABASE, &chunk));
    assert!((0..8).all(|_| client.receive().unwrap() == (DATABASE, chunk.clone())));

    (0..40).for_each(|_| engine.send(DATABASE, &chunk));
    proxy.until_logged("it is too slow");
    expect(&mut engine, DISCONNECT, &[]);
}

#[test]
fn the_api_can_be_fetched_through_it() {
    let proxy = Proxy::of_game(PAGED);
    let api = proxy.sandbox.command(&format!("api --port {}", proxy.port)).spawn().unwrap();
    let mut engine = proxy.accept(true);
    expect(&mut engine, REQUEST_DATABASE, &[]);
    engine.send(DIAGNOSTICS, &errors("/a", &[]));
    engine.send(DATABASE, &string(r#"{"UThing": {"properties": {}, "methods": []}}"#));
    engine.send(DATABASE_FINISHED, &[]);
    let run = api.wait_with_output().unwrap();
    assert!(run.status.success(), "{run:?}");
    assert!(proxy.sandbox.read("as.predefined").contains("UThing"));
}

#[test]
fn a_watch_hosts_it_even_for_a_mirror_that_no_settings_name() {
    let sandbox = Sandbox::with(&[("Game/Source/Doors/Gate.as", GATE)]);
    let mut proxy = Proxy::start(sandbox, "rewrite Game/Source --out-dir Game/Script --layout paged --watch --debug");
    proxy.until_logged("Watching");
    let (mut client, mut engine) = proxy.debug();
    client.send(SET_BREAKPOINT, &request(&proxy.source(), 6));
    expect(&mut engine, SET_BREAKPOINT, &breakpoint(&proxy.output(), 1006, "Doors.Gate"));

    proxy.child.kill().unwrap();
    assert_eq!(std::io::read_to_string(proxy.child.stdout.take().unwrap()).unwrap(), "");
}

#[test]
fn a_port_that_cannot_be_used_is_an_error() {
    let proxy = Proxy::of_game(PAGED);
    let (taken, engine) = (proxy.port, proxy.engine.local_addr().unwrap().port());
    for command in ["debug", "rewrite Game/Source --watch --debug"] {
        for (port, message) in [(taken, "cannot listen on port"), (engine, "needs a port of its own")] {
            let run = proxy.sandbox.run(2, &format!("{command} --port {port} --engine-port {engine}"));
            assert!(run.stdout.is_empty() && run.stderr.contains(message), "{run:?}");
        }
    }
    assert!(proxy.sandbox.run(2, "rewrite Game/Source --debug").stderr.contains("--watch"));
}
