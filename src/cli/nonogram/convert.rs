//! `pentacade nonogram convert`

use std::path::PathBuf;

use clap::Args;
use rules::document::NOT_READ_WHOLE;
use rules::job::Job;
use rules::nonogram::{
    self, Credits, DecodeImage, Export, ExportError, Format, Ink, MAX_INKS, Puzzle, Tracing, review,
};
use rules::picture::{self, RgbImage};
use rules::problem::Problem;
use rules::progress::{Progress, Stopped};
use rules::text;

use crate::cli::failure::{Failure, tell};
use crate::cli::globals::TimeLimit;
use crate::platform::storage;

/// Making a larger picture solvable could take hours.
const LARGEST_TRACED_SIDE: usize = 100;

#[derive(Args)]
pub struct Convert {
    /// A puzzle, or a PNG or JPEG to make one of
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Ends in .txt, .non, .xml, .g, .cwd, .id, .nin, .mk, .pbm, .json, .pdf or .png
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Fill in the solution of a .png
    #[arg(long)]
    solution: bool,
    /// For a picture: rows and columns, such as 20x30, each up to 100
    #[arg(long, value_name = "RxC", value_parser = size)]
    size: Option<(usize, usize)>,
    /// For a picture: at most this many inks, from 1 to 16 [default: 1]
    #[arg(long, value_name = "N", alias = "colors", value_parser = clap::value_parser!(u8).range(1..=MAX_INKS as i64))]
    colours: Option<Ink>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let (input, output) = (&self.input, &self.output);
        let export = match Export::of_path(output).map_err(|it| Failure::Usage(it.to_string()))? {
            Export::PuzzlePng if self.solution => Export::SolutionPng,
            _ if self.solution => {
                return Err(Failure::Usage(
                    "--solution is for an OUT that ends in .png".into(),
                ));
            }
            export => export,
        };
        let bytes = storage::read(input, nonogram::MAX_FILE_BYTES.max(picture::MAX_FILE_BYTES))?;
        let progress = self.limit.start();
        let (puzzle, keeps_all) = if picture::recognises(&bytes) {
            (self.trace(bytes, &progress)?, false)
        } else if self.size.is_some() || self.colours.is_some() {
            return Err(Failure::Usage(
                "--size and --colours are for an IN that is a PNG or a JPEG".into(),
            ));
        } else {
            let reading = nonogram::read(input, &bytes)?;
            reading
                .notice
                .into_iter()
                .for_each(|it| tell(it.in_file(input)));
            (
                reading.puzzle,
                reading.is_whole && Format::of_path(input).map(Export::File) == Some(export),
            )
        };
        if !keeps_all && storage::same_file(input, output) {
            return Err(Problem::new(NOT_READ_WHOLE).in_file(output).into());
        }
        let exported = export.render(puzzle, &progress).map_err(|cause| {
            let problem = Problem::new(cause).in_file(output);
            match problem.cause {
                ExportError::Stopped(_) => Failure::Timeout(problem.to_string()),
                _ => problem.into(),
            }
        })?;
        storage::save(output, exported.bytes)?;
        exported.warnings.into_iter().for_each(tell);
        Ok(())
    }

    fn trace(&self, bytes: Vec<u8>, progress: &Progress) -> Result<Puzzle, Failure> {
        let (width, height, pixels) = DecodeImage(bytes)
            .run(progress)
            .map_err(|it| it.in_file(&self.input))?;
        let image = RgbImage::from_raw(width, height, pixels).expect("the pixels of an image");
        let mut drawing =
            Tracing::suggested(&image, self.size, self.colours.unwrap_or(1)).trace(&image);
        drawing.credits =
            Credits::titled(&self.input.file_stem().unwrap_or_default().to_string_lossy());
        let changes = review::fix(&drawing.picture, progress).map_err(|Stopped| {
            let problem = Problem::new("timeout: the picture was not made solvable in time");
            Failure::Timeout(problem.in_file(&self.input).to_string())
        })?;
        if drawing.picture.is_blank() {
            return Err(Problem::new("the picture has nothing in it to fill")
                .in_file(&self.input)
                .into());
        } else if !changes.is_empty() {
            tell(format_args!(
                "Changed {}, so that it needs no guessing.",
                text::count(changes.len(), "cell")
            ));
        }
        drawing.apply(&changes);
        Ok(drawing.into_puzzle())
    }
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| {
        side.parse()
            .ok()
            .filter(|side| (1..=LARGEST_TRACED_SIDE).contains(side))
    };
    let sides =
        rules::preamble::size(text).and_then(|[rows, columns]| side(rows).zip(side(columns)));
    sides.ok_or_else(|| format!("expected ROWSxCOLUMNS, each from 1 to {LARGEST_TRACED_SIDE}"))
}
