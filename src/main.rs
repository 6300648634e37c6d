//! The `asl` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // SAFETY: nothing has run yet.
    unsafe { asl::cli::share_allocator() };
    asl::cli::main()
}
