#![windows_subsystem = "windows"]

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    pentacade::platform::system::join_console();
    pentacade::cli::main()
}

/// The page and its workers each call their own function of `pentacade::browser`.
#[cfg(target_family = "wasm")]
fn main() {
    use pentacade as _;
}
