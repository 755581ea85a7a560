//! `pentacade tree`: the text shell, and conversion between the text format and FXML.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use rules::document::{Fidelity, NOT_READ_WHOLE};
use rules::files::FileError;
use rules::problem::Problem;
use rules::tree::shell::{Files, Shell};
use rules::tree::{self, Format};

use super::failure::{Failure, tell};
use crate::platform::storage;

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

struct Storage;

impl Files for Storage {
    fn exists(&self, path: &Path) -> bool {
        storage::exists(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        storage::is_file(path)
    }

    fn same_file(&self, one: &Path, other: &Path) -> bool {
        storage::same_file(one, other)
    }

    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Problem<FileError>> {
        storage::read(path, limit)
    }

    fn save(&mut self, path: &Path, text: &str) -> Result<(), Problem<FileError>> {
        storage::save(path, text)
    }
}

fn shell(file: Option<&Path>, out: &mut dyn Write) -> Result<(), Failure> {
    let (mut files, mut input, mut warnings) = (Storage, io::stdin().lock(), io::stderr());
    let on_terminal = input.is_terminal();
    let mut shell = Shell::new(&mut files, &mut input, out, &mut warnings, on_terminal);
    if let Some(path) = file {
        shell.start_from(path).map_err(report)?;
    }
    Ok(shell.run()?)
}

fn convert(input: &Path, output: &Path) -> Result<(), Failure> {
    let format = Format::for_path(output)
        .ok_or_else(|| Failure::Usage("OUT must end in .txt or .fxml".into()))?;
    let opened = tree::read(input, &storage::read(input, tree::SIZE_LIMIT)?).map_err(report)?;
    opened.notes.iter().for_each(tell);
    if opened.fidelity == Fidelity::Partial && storage::same_file(input, output) {
        return Err(Problem::new(NOT_READ_WHOLE).in_file(output).into());
    }
    let text =
        (format.write(&opened.content)).map_err(|cause| Problem::new(cause).in_file(output))?;
    Ok(storage::save(output, text)?)
}

fn report(problems: Vec<Problem>) -> Failure {
    problems.iter().for_each(tell);
    Failure::Reported
}
