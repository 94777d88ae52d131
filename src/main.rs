//! The `tourbook` command.

fn main() -> std::process::ExitCode {
    tourbook::run_command_line()
}
