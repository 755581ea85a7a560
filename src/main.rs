use std::process::ExitCode;

fn main() -> ExitCode {
    pentacade::cli::main()
}
