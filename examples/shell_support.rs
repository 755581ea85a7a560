//! Writes the manual pages and shell completions under a `share` folder, for `scripts/package`.

use std::env;
use std::error::Error;
use std::path::PathBuf;

use clap_complete::Shell;
use pentacade::platform::storage;

fn main() -> Result<(), Box<dyn Error>> {
    let share = PathBuf::from(
        env::args_os()
            .nth(1)
            .ok_or("usage: shell_support SHARE_FOLDER")?,
    );
    let mut command = pentacade::cli::definition();

    let manual = share.join("man/man1");
    storage::make_folder(&manual)?;
    clap_mangen::generate_to(command.clone(), manual)?;

    for (shell, file) in [
        (Shell::Bash, "bash-completion/completions/pentacade"),
        (Shell::Zsh, "zsh/vendor-completions/_pentacade"),
        (Shell::Fish, "fish/vendor_completions.d/pentacade.fish"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "pentacade", &mut script);
        storage::save_with_folders(&share.join(file), script)?;
    }
    Ok(())
}
