//! The `verify` command.

fn main() -> std::process::ExitCode {
    verify::cli::main()
}
