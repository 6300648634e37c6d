//! The `asl` command.

fn main() -> std::process::ExitCode {
    asl::cli::main()
}
