//! `pentacade tree`: the text shell, conversion, and work on FXML files.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use rules::document::{Content, Fidelity, NOT_READ_WHOLE, Opened};
use rules::files::FileError;
use rules::problem::Problem;
use rules::text;
use rules::tree::shell::{Files, Shell};
use rules::tree::{self, Assignment, Editor, Format, Tree};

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
    /// Set one property of a node in an FXML file, and change nothing else
    Set {
        file: PathBuf,
        /// The node's fx:id
        id: String,
        /// Such as text, prefWidth, padding or GridPane.rowIndex
        name: String,
        /// An empty one removes the property
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Write VALUE unchecked and unescaped, as for %key or ${binding}
        #[arg(long)]
        raw: bool,
    },
    /// Print a Java controller with the fields and the handlers that an FXML file names
    Controller { file: PathBuf },
}

impl TreeCommand {
    pub fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Self::Shell { file } => shell(file.as_deref(), out),
            Self::Convert { input, output } => convert(&input, &output),
            Self::Set {
                file,
                id,
                name,
                value,
                raw: true,
            } => set(&file, &id, &Assignment::Raw(name, Some(value))),
            Self::Set {
                file,
                id,
                name,
                value,
                ..
            } => set(&file, &id, &Assignment::Typed(name, value)),
            Self::Controller { file } => controller(&file, out),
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
    let read = if format == Format::Text {
        tree::read_plain
    } else {
        tree::read
    };
    let opened = read(input, &storage::read(input, tree::SIZE_LIMIT)?).map_err(report)?;
    opened.notes.iter().for_each(tell);
    if opened.fidelity == Fidelity::Partial && storage::same_file(input, output) {
        return Err(Problem::new(NOT_READ_WHOLE).in_file(output).into());
    }
    let text =
        (format.write(&opened.content)).map_err(|cause| Problem::new(cause).in_file(output))?;
    Ok(storage::save(
        output,
        text::encode_as(&text, opened.content.encoding()),
    )?)
}

fn open(file: &Path) -> Result<Opened<Tree>, Failure> {
    tree::read(file, &storage::read(file, tree::SIZE_LIMIT)?).map_err(report)
}

fn set(file: &Path, id: &str, assignment: &Assignment) -> Result<(), Failure> {
    let refuse = |cause: String| Failure::from(Problem::new(cause).in_file(file));
    let Opened {
        content: tree,
        fidelity,
        ..
    } = open(file)?;
    if tree.is_plain() {
        return Err(refuse(
            "this is a .txt tree, whose nodes have no fx:id: convert it to FXML first".into(),
        ));
    } else if fidelity != Fidelity::Own {
        return Err(refuse(
            "its encoding would not come back byte for byte: save it as UTF-8".into(),
        ));
    }
    let mut editor = Editor::new(tree);
    editor.select(
        editor
            .tree()
            .node_with_id(id)
            .map_err(|cause| refuse(cause.to_string()))?,
    );
    editor
        .assign(assignment)
        .map_err(|refusal| refuse(refusal.to_string()))?;
    if let Assignment::Typed(name, _) = assignment
        && editor.tree().property(editor.cursor(), name).is_none()
    {
        let node = editor.current().name();
        tell(
            Problem::new(format!(
                "{name} is not among the properties that we know of {node}, so JavaFX may refuse the file"
            ))
            .in_file(file)
            .into_warning(),
        );
    }
    if editor.can_undo() {
        storage::save(file, editor.tree().bytes())?;
    }
    Ok(())
}

fn controller(file: &Path, out: &mut dyn Write) -> Result<(), Failure> {
    let tree = open(file)?
        .content
        .to_fxml()
        .map_err(|cause| Problem::new(cause).in_file(file))?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let java = tree
        .fxml()
        .map(|document| tree::controller(document, &stem));
    Ok(out.write_all(java.unwrap_or_default().as_bytes())?)
}

fn report(problems: Vec<Problem>) -> Failure {
    problems.iter().for_each(tell);
    Failure::Reported
}
