//! Changes one value of a file, and leaves every other byte.

use super::lexer::first_line;
use super::tree::{Node, Shape};

impl Node<'_> {
    /// The whole source, with `value` at a path such as `waves.2.count`. Fields and groups that
    /// the file leaves out are added. `None` if the path leads into something that has no fields.
    pub fn with(&self, path: &str, value: &str) -> Option<String> {
        let (node, missing) = self.towards(path);
        let mut edited = self.source.to_owned();
        if missing.is_empty() {
            edited.replace_range(node.span(), value);
        } else if node.has_fields() || node.shape == Shape::Map {
            let closers = ")".repeat(missing.matches('.').count());
            let entry = format!("{}: {value}{closers}", missing.replace('.', ": ("));
            node.append(&mut edited, &entry);
        } else {
            return None;
        }
        Some(edited)
    }

    /// The whole source, with `value` in place of this one.
    pub fn replaced(&self, value: &str) -> String {
        [
            &self.source[..self.span.start],
            value,
            &self.source[self.span.end..],
        ]
        .concat()
    }

    /// The whole source, with `entry` after the last item between these brackets.
    pub fn appended(&self, entry: &str) -> String {
        let mut edited = self.source.to_owned();
        let line = self.source[..self.span.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        if self.text().len() == 2 && self.shape != Shape::Group && entry.ends_with(')') {
            edited.insert_str(
                self.span.end - 1,
                &format!("\n{indent}    {entry},\n{indent}"),
            );
        } else {
            self.append(&mut edited, entry);
        }
        edited
    }

    /// The whole source, without one of the items between these brackets. Comments stay.
    pub fn without(&self, index: usize) -> String {
        let Some(item) = self.items.get(index) else {
            return self.source.to_owned();
        };
        let blank = [' ', '\t'];
        let before = &self.source[..item.span().start];
        let after = &self.source[item.comma.map_or(item.span().end, |comma| comma + 1)..];
        let (head, tail) = (
            before.trim_end_matches(blank),
            after.trim_start_matches(blank),
        );
        match tail.strip_prefix('\n') {
            Some(next_line) if head.ends_with('\n') => [head, next_line].concat(),
            _ if item.comma.is_none() => [head.strip_suffix(',').unwrap_or(before), after].concat(),
            Some(_) => [head, tail].concat(),
            None => [before, tail].concat(),
        }
    }

    /// Adds `entry` after the last item, in its style: on a line of its own or on the same line.
    fn append(&self, edited: &mut String, entry: &str) {
        let Some(last) = self.items.last() else {
            return edited.insert_str(self.span.end - 1, entry);
        };
        let (before, value_end) = (&self.source[..last.span().start], last.span().end);
        let indent = before.rsplit('\n').next().unwrap_or_default();
        let end = last.comma.map_or(value_end, |comma| comma + 1);
        let remark = first_line(&self.source[end..]);
        let ends_its_line = remark.trim().is_empty() || remark.trim().starts_with("//");
        if !indent.trim().is_empty() || !ends_its_line {
            return edited.insert_str(value_end, &format!(", {entry}"));
        }
        // A comment at the end of the line belongs to the entry before it, so the new one goes below.
        let line_end = end + remark.len();
        let is_windows = self.source[line_end..].starts_with('\r');
        let newline = if is_windows { "\r\n" } else { "\n" };
        let comma = if last.comma.is_some() { "," } else { "" };
        edited.insert_str(line_end, &format!("{newline}{indent}{entry}{comma}"));
        if last.comma.is_none() {
            edited.insert(value_end, ',');
        }
    }
}
