#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    pentacade::cli::main()
}

/// The page and its workers each call their own function of `pentacade::browser`.
#[cfg(target_family = "wasm")]
fn main() {
    use pentacade as _;
}
