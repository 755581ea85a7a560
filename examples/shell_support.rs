//! Writes the manual pages and shell completions under a `share` folder, for `scripts/package`.

use std::env;
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use clap_complete::Shell;
use pentacade::platform::storage;

fn main() -> Result<(), Box<dyn Error>> {
    let share = PathBuf::from(
        env::args_os()
            .nth(1)
            .ok_or("usage: shell_support SHARE_FOLDER")?,
    );
    let mut command = pentacade::cli::definition();

    let manual = share.join("man/man6");
    storage::make_folder(&manual)?;
    let mut described = command.clone().disable_help_subcommand(true);
    described.build();
    write_pages(&described, &manual)?;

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

fn write_pages(command: &clap::Command, folder: &Path) -> io::Result<()> {
    let in_games = clap_mangen::Man::new(command.clone()).section("6");
    in_games.generate_to(folder)?;
    let mut inner = command.get_subcommands();
    inner.try_for_each(|command| write_pages(command, folder))
}
