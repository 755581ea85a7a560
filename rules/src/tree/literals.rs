//! Numbers, colours, names and text, as FXML spells them.

/// JavaFX reads a value that starts with one of these as a variable, a translation key, a path,
/// an escape or a binding. A `\` before any other start is an error.
const SPECIAL_STARTS: [&str; 5] = ["$", "%", "@", "\\", "#{"];

/// No length counts for more, so sums stay exact.
pub const LONGEST: f64 = 1e6;

fn starts_specially(text: &str) -> bool {
    SPECIAL_STARTS.iter().any(|start| text.starts_with(start))
}

/// The value of an attribute from which JavaFX reads this very text.
pub fn escape(text: &str) -> String {
    [if starts_specially(text) { "\\" } else { "" }, text].concat()
}

/// The text that JavaFX reads from an attribute; `None` if it would look the value up.
pub fn unescape(value: &str) -> Option<&str> {
    match value.as_bytes() {
        [b'\\', ..] if starts_specially(&value[1..]) => Some(&value[1..]),
        // Doubling is the older way to escape.
        [b'$', b'$', ..] | [b'%', b'%', ..] | [b'@', b'@', ..] => Some(&value[1..]),
        b"$null" => Some(""),
        _ => (!starts_specially(value)).then_some(value),
    }
}

/// Whether Java takes this for the name of a field, a method or a part of a class's name.
pub fn is_identifier(word: &str) -> bool {
    const RESERVED: &str = "_ abstract assert boolean break byte case catch char class const \
        continue default do double else enum extends false final finally float for goto if \
        implements import instanceof int interface long native new null package private protected \
        public return short static strictfp super switch synchronized this throw throws transient \
        true try void volatile while";
    let is_letter = |it: char| it.is_alphabetic() || matches!(it, '_' | '$');
    word.starts_with(is_letter)
        && word.chars().all(|it| is_letter(it) || it.is_ascii_digit())
        && RESERVED.split(' ').all(|reserved| reserved != word)
}

/// The first character in `text` that XML forbids, even as an entity.
pub fn unwritable_character(text: &str) -> Option<char> {
    text.chars().find(|character| {
        matches!(character, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
            && !"\t\n\r".contains(*character)
    })
}

pub fn number(written: &str) -> Option<f64> {
    let number = written
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|it| it.is_finite());
    number.map(|number| number.clamp(-LONGEST, LONGEST))
}

pub fn numbers(written: &str) -> Option<Vec<f64>> {
    let words = written.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(number).collect()
}

/// How much of the spare room lies before a node, each way: `TOP_RIGHT` is `[1, 0]`.
pub fn shares(written: &str) -> [f64; 2] {
    let written = written.to_ascii_uppercase();
    let share = |first: &[&str], last| match written.contains(last) {
        true => 1.0,
        false if first.iter().any(|word| written.contains(word)) => 0.0,
        false => 0.5,
    };
    [
        share(&["LEFT"], "RIGHT"),
        share(&["TOP", "BASELINE"], "BOTTOM"),
    ]
}

/// Top, right, bottom and left, from as many numbers as CSS takes.
pub fn sides(written: &str) -> Option<[f64; 4]> {
    match numbers(written)?[..] {
        [all] => Some([all; 4]),
        [down, across] => Some([down, across, down, across]),
        [top, across, bottom] => Some([top, across, bottom, across]),
        [top, right, bottom, left] => Some([top, right, bottom, left]),
        _ => None,
    }
}

/// The name and the size in `System Bold 18`.
pub fn font(written: &str) -> (&str, Option<f64>) {
    let (name, last) = written.rsplit_once(' ').unwrap_or(("", written));
    number(last).map_or((written, None), |size| (name.trim(), Some(size)))
}

pub type Rgba = [u8; 4];

pub fn colour(written: &str) -> Option<Rgba> {
    let written = written.trim();
    let hex = written
        .strip_prefix("0x")
        .or(Some(written).filter(|it| it.chars().all(|it| it.is_ascii_hexdigit())));
    let written = hex.map_or_else(|| written.to_owned(), |hex| format!("#{hex}"));
    let parsed = color::parse_color(&written).ok()?;
    Some(
        parsed
            .to_alpha_color::<color::Srgb>()
            .to_rgba8()
            .to_u8_array(),
    )
}
