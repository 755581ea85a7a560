//! The options that every kind of puzzle book has.

use std::path::PathBuf;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use rules::pdf::book::{PER_PAGE, Wishes};

#[derive(Args)]
pub struct BookOptions {
    #[arg(value_name = "OUT.pdf", value_parser = pdf_path)]
    pub output: PathBuf,
    /// From 1 to 12 [default: as many as suit the puzzles]
    #[arg(long, value_name = "N", value_parser = per_page())]
    per_page: Option<usize>,
    /// For the cover and the head of each page
    #[arg(long, value_name = "T")]
    title: Option<String>,
}

impl BookOptions {
    pub fn wishes(&self) -> Wishes {
        Wishes {
            title: self.title.clone(),
            per_page: self.per_page,
        }
    }
}

fn per_page() -> RangedU64ValueParser<usize> {
    (*PER_PAGE.start() as u64..=*PER_PAGE.end() as u64).into()
}

fn pdf_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    (rules::files::extension(&path) == "pdf")
        .then_some(path)
        .ok_or("expected a name that ends in .pdf")
}
