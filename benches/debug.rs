//! A round trip to a stand-in engine, direct and through `asl debug`. The goal is at most 1 ms more.

#[allow(dead_code, reason = "shared with the tests")]
#[path = "../tests/support/wire.rs"]
mod wire;

use std::fs;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wire::kinds::*;
use wire::{Peer, announced_port, array, int, stack_frame, string, variable};

const ROUNDS: usize = 2000;
const SOURCE: &str =
    "class AGate : AActor {\nvoid Arm(int Step) {\nOnHit.AddLambda([Step]() {\nOpen(Step);\n});\nWait();\n}\n}\n";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Source")).unwrap();
    fs::write(folder.path().join("Source/Gate.as"), SOURCE).unwrap();
    fs::write(folder.path().join("asl.toml"), "source = 'Source'\noutput = 'Script'\nlayout = 'paged'").unwrap();
    let asl = || Command::new(env!("CARGO_BIN_EXE_asl"));
    assert!(asl().args(["rewrite", "--quiet"]).current_dir(&folder).status().unwrap().success());

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let engine_port = listener.local_addr().unwrap().port();
    let output = folder.path().join("Script/Gate.as").display().to_string();
    std::thread::spawn(move || {
        loop {
            let engine = Peer::engine(&listener, false);
            let output = output.clone();
            std::thread::spawn(move || answer_all(engine, &output));
        }
    });
    let arguments = ["debug", "--port", "0", "--engine-port", &engine_port.to_string()];
    let mut proxy = asl().args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut clients = [Peer::client(engine_port), Peer::client(announced_port(&mut proxy))];

    let requests = [
        ("a message that passes unchanged", UNKNOWN, vec![0; 64]),
        ("a call stack of 20 frames", REQUEST_CALL_STACK, Vec::new()),
        ("20 locals, of which 2 are shared", REQUEST_VARIABLES, string("0:%local%")),
        ("a watch of a shared variable", REQUEST_EVALUATE, [string("Shared0"), int(0)].concat()),
    ];
    println!("{:<36}{:>12}{:>12}{:>12}", format!("median of {ROUNDS}"), "direct", "proxy", "more");
    for (name, kind, body) in requests {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (client, times) in clients.iter_mut().zip(&mut times) {
                let start = Instant::now();
                client.send(kind, &body);
                client.receive().unwrap();
                times.push(start.elapsed());
            }
        }
        let [direct, proxied] = times.map(median);
        println!("{name:<36}{direct:>12.1?}{proxied:>12.1?}{:>12.1?}", proxied.saturating_sub(direct));
    }
    proxy.kill().unwrap();
    proxy.wait().unwrap();
}

fn answer_all(mut engine: Peer, output: &str) {
    let stack = array(&vec![stack_frame("Asl_AGate_Arm_OnHit_1_9t4yqgf9wkh7", output, 1004); 20]);
    let shared = (0..2).map(|n| variable(&format!("Shared{n}"), "{ Box }", "UAslBox_Arm", true, 8));
    let plain = (0..18).map(|n| variable(&format!("Local{n}"), "1", "int", false, 16));
    let locals = array(&shared.chain(plain).collect::<Vec<_>>());
    let value = variable("Value", "1", "int", false, 24);
    while let Ok((kind, body)) = engine.receive() {
        match kind {
            REQUEST_CALL_STACK => engine.send(CALL_STACK, &stack),
            REQUEST_VARIABLES if body.ends_with(b"%\0") => engine.send(VARIABLES, &locals),
            REQUEST_VARIABLES => engine.send(VARIABLES, &array(std::slice::from_ref(&value))),
            REQUEST_EVALUATE => engine.send(EVALUATE, &value),
            REQUEST_BREAK_FILTERS => engine.send(BREAK_FILTERS, &array(&[])),
            _ => engine.send(kind, &body),
        }
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
