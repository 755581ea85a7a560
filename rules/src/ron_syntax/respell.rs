//! What a mistyped value or name was probably meant to be.

use super::lexer::QUOTES;
use super::slip::Slip;
use super::tree::{Node, Shape};
use crate::text::clip;

const UNITS: [&str; 11] = [
    "%", "px", "pixels", "ticks", "°", "deg", "degrees", "x", "f", "pts", "points",
];

/// Makes a slip from the text that it suggests.
type SlipOf = fn(String) -> Slip;

/// Another way to write a value, and the slip that was made if that is what was meant.
pub struct Respelling {
    pub text: String,
    pub slip: Slip,
}

/// The likeliest first. The caller knows what it wants there, and suggests the first that fits.
pub fn respellings(value: &Node) -> Vec<Respelling> {
    let mut all = Vec::new();
    let mut offer = |slip: SlipOf, text: String| {
        let slip = slip(clip(&text));
        all.push(Respelling { text, slip });
    };
    let written = value.text();
    if let [only] = &value.items[..]
        && only.key.is_none()
        && matches!(value.type_name, "" | "Some")
    {
        offer(Slip::Wrapped, only.value.text().into());
    } else if value.shape == Shape::Atom || !matches!(value.type_name, "" | "Some") {
        let bare = unquoted(written);
        if bare != written {
            offer(Slip::NeedlessQuotes, bare.into());
        }
        match bare.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => offer(Slip::NotTrueOrFalse, "true".into()),
            "false" | "no" | "off" | "0" => offer(Slip::NotTrueOrFalse, "false".into()),
            _ => {}
        }
        numbers(bare, &mut offer);
        let ends = [
            written.starts_with('"'),
            written.len() > 1 && written.ends_with('"'),
        ];
        let slip = match ends {
            [true, true] => Slip::Unescaped,
            [true, false] if !written.ends_with(QUOTES) => Slip::UnclosedQuote,
            _ => Slip::NotDoubleQuoted,
        };
        let escaped = bare.replace('\\', "\\\\").replace('"', "\\\"");
        offer(slip, format!("\"{escaped}\""));
    }
    offer(Slip::NotWrapped, format!("Some({written})"));
    all.retain(|respelling| respelling.text != written);
    all
}

fn unquoted(text: &str) -> &str {
    let text = text.strip_prefix(QUOTES).unwrap_or(text);
    let text = text.strip_suffix(QUOTES).unwrap_or(text);
    // Spreadsheets double the quotes.
    let doubled = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    doubled.unwrap_or(text)
}

fn numbers(written: &str, offer: &mut impl FnMut(SlipOf, String)) {
    let lower = written.to_lowercase();
    let unit = UNITS.iter().filter(|&unit| lower.ends_with(unit));
    let unit = unit.max_by_key(|unit| unit.len());
    let figure = lower[..lower.len() - unit.map_or(0, |unit| unit.len())].trim_end();
    let mut figures: Vec<(SlipOf, String)> = Vec::new();

    let (whole, decimals) = figure.split_at(figure.find('.').unwrap_or(figure.len()));
    let groups: Vec<_> = whole.split([',', ' ', '\'', '’']).collect();
    if groups.len() > 1 && groups[0] != "0" && groups[1..].iter().all(|it| it.len() == 3) {
        figures.push((Slip::GroupedDigits, groups.concat() + decimals));
    }
    if figure.matches('.').count() > 1 {
        figures.push((Slip::GroupedDigits, figure.replace(".000", "000")));
    }
    figures.push((
        Slip::DecimalComma,
        figure.replace(", ", ",").replace(',', "."),
    ));

    for (slip, figure) in figures {
        // Moving the point in the text keeps 7% from becoming 0.07000000000000001.
        if let Some(share) =
            (format!("{figure}e-2").parse::<f64>().ok()).filter(|_| unit == Some(&"%"))
        {
            offer(Slip::Percentage, format!("{share:?}"));
        }
        if figure.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            offer(if unit.is_some() { Slip::Unit } else { slip }, figure);
        }
    }
}

/// From 0 to 1, which is for names that differ only in case and in what joins their words.
pub fn similarity(a: &str, b: &str) -> f64 {
    let letters = |name: &str| clip(name).to_lowercase().replace(['_', '-', '.', ' '], "");
    strsim::jaro_winkler(&letters(a), &letters(b))
}

/// The known name that is spelled most like `found`.
pub fn nearest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = known
        .into_iter()
        .map(|name| (similarity(found, name), name));
    Some(scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
