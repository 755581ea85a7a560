//! Standard input, in whole lines as they arrive.

use std::io::{self, BufRead, BufReader, Read};

use rules::problem::Problem;
use rules::slider::TEXT_LIMIT;
use rules::text;

use crate::cli::failure::Failure;

pub fn pieces() -> impl Iterator<Item = Result<String, Failure>> {
    // With this much room, any file that the window would open comes in one piece.
    let mut input = BufReader::with_capacity(TEXT_LIMIT as usize, io::stdin());
    std::iter::from_fn(move || next_lines(&mut input).transpose())
}

/// The lines that have arrived, once the last is whole. UTF-16 cannot be cut at a byte, so it
/// comes all at once.
fn next_lines(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut bytes = input.fill_buf()?.to_vec();
    input.consume(bytes.len());
    let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let last_line = bytes.rsplit(|&byte| byte == b'\n').next();
    let unfinished = if is_utf16 {
        bytes.len()
    } else {
        last_line.map_or(0, <[u8]>::len)
    };
    let mut rest = input.take(TEXT_LIMIT + 1 - unfinished as u64);
    if is_utf16 {
        rest.read_to_end(&mut bytes)?;
    } else if unfinished > 0 {
        rest.read_until(b'\n', &mut bytes)?;
    }
    if rest.limit() == 0 {
        let limit = text::thousands(TEXT_LIMIT);
        return Err(Problem::new(format!("a line is over the limit of {limit} bytes")).into());
    }
    let lines = text::read(&bytes).map_err(|cause| Problem::new(cause.to_string()))?;
    Ok((!bytes.is_empty()).then_some(lines))
}
