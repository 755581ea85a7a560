//! `pentacade tree`: the text shell, and conversion between the text format and FXML.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use rules::problem::Problem;
use rules::tree::shell::Shell;
use rules::tree::{self, Format, Opened};

use super::failure::{Failure, tell};

#[derive(Subcommand)]
pub enum TreeCommand {
    /// Edit a tree through a lettered menu, on a terminal or from a pipe
    Shell {
        /// A tree file or FXML to start from [default: a new tree]
        #[arg(value_name = "F")]
        file: Option<PathBuf>,
    },
    /// Convert between the text format and FXML; what cannot be kept is listed on stderr
    Convert {
        /// A tree file or FXML
        #[arg(value_name = "IN")]
        input: PathBuf,
        /// A name that ends in .txt or .fxml
        #[arg(value_name = "OUT")]
        output: PathBuf,
    },
}

impl TreeCommand {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Self::Shell { file } => shell(file.as_deref(), out),
            Self::Convert { input, output } => convert(&input, &output),
        }
    }
}

fn shell(file: Option<&Path>, out: &mut dyn Write) -> Result<(), Failure> {
    let (mut input, mut warnings) = (io::stdin().lock(), io::stderr());
    let on_terminal = input.is_terminal();
    let mut shell = Shell::new(&mut input, out, &mut warnings, on_terminal);
    if let Some(path) = file {
        shell.start_from(path, open(path)?)?;
    }
    Ok(shell.run()?)
}

fn convert(input: &Path, output: &Path) -> Result<(), Failure> {
    let format = Format::for_path(output)
        .ok_or_else(|| Failure::Usage("OUT must end in .txt or .fxml".into()))?;
    let opened = open(input)?;
    opened.losses.iter().for_each(tell);
    if !opened.losses.is_empty() && tree::same_file(input, output) {
        let reason = "it holds things that the import leaves out, so it was not replaced; choose another OUT";
        return Err(Problem::new(reason).in_file(output).into());
    }
    Ok(tree::save(&opened.tree, format, output)?)
}

fn open(path: &Path) -> Result<Opened, Failure> {
    tree::open(path).map_err(|problems| {
        problems.iter().for_each(tell);
        Failure::Reported
    })
}
