//! Writes level files, and edits them without disturbing their comments or layout.

use super::fields::{FIELDS, Field};
use super::level::Level;
use super::outline::{Group, range_of};
use super::reader::{Problems, VERSION};
use super::value::Value;

impl Level {
    /// A new file for this level, without the fields that have their defaults.
    pub fn to_ron(&self) -> String {
        let defaults = Self::default();
        let is_needed =
            |field: &&Field| field.is_required() || field.get(self) != field.get(&defaults);
        let needed: Vec<_> = FIELDS.iter().filter(is_needed).collect();
        let mut source = format!("(\n    version: {VERSION},\n");
        for fields in needed.chunk_by(|a, b| a.section() == b.section()) {
            let written = |field: &&Field| format!("{}: {}", field.name(), field.get(self));
            let entries: Vec<_> = fields.iter().map(written).collect();
            source += &match fields[0].section() {
                "" => format!("    {},\n", entries.join(",\n    ")),
                section => format!("    {section}: ({}),\n", entries.join(", ")),
            };
        }
        source + ")\n"
    }

    /// Changes `source` to describe this level, touching only the fields that differ.
    pub fn rewrite(&self, source: &str) -> Result<String, Problems> {
        let before = Self::parse_fields(source)?;
        let mut source = source.to_owned();
        for field in FIELDS {
            let value = field.get(self);
            if value != field.get(&before) {
                source = with_field(&source, field, &value)?;
            }
        }
        // A value out of range must fail here, and not when the saved file is next read.
        Self::parse_fields(&source).map(|_| source)
    }
}

fn with_field(source: &str, field: &Field, value: &Value) -> Result<String, Problems> {
    let file = Group::of_file(source).map_err(|problem| vec![problem])?;
    let mut edited = source.to_owned();
    let entry = format!("{}: {value}", field.name());
    if let Some(written) = file.find(field.path) {
        edited.replace_range(range_of(source, written.value), &value.to_string());
    } else if field.section().is_empty() {
        append(&mut edited, source, &file, &entry);
    } else if let Some(section) = file.get(field.section()) {
        let group = Group::of_value(section.value).unwrap_or_default();
        if group.entries.is_empty() {
            let closing_bracket = range_of(source, section.value).end - 1;
            edited.insert_str(closing_bracket, &entry);
        } else {
            append(&mut edited, source, &group, &entry);
        }
    } else {
        append(
            &mut edited,
            source,
            &file,
            &format!("{}: ({entry})", field.section()),
        );
    }
    Ok(edited)
}

/// Adds `entry` after the group's last one, in its style: on a line of its own or on the same line.
/// `edited` starts as a copy of `source`, of which the group's entries are slices.
fn append(edited: &mut String, source: &str, group: &Group, entry: &str) {
    let Some(last) = group.entries.last() else {
        return;
    };
    let before_name = &source[..range_of(source, last.name).start];
    let indent = before_name.rsplit('\n').next().unwrap_or_default();
    let value_end = range_of(source, last.value).end;
    let rest_of_line = source[value_end..].split('\n').next().unwrap_or_default();
    let after_comma = rest_of_line.trim_start().strip_prefix(',');
    let remark = after_comma.unwrap_or(rest_of_line).trim();
    let ends_its_line = remark.is_empty() || remark.starts_with("//");
    if !indent.trim().is_empty() || !ends_its_line {
        edited.insert_str(value_end, &format!(", {entry}"));
        return;
    }
    // A comment at the end of the line belongs to the entry before it, so the new one goes below.
    let line_end = value_end + rest_of_line.len();
    if after_comma.is_some() {
        edited.insert_str(line_end, &format!("\n{indent}{entry},"));
    } else {
        edited.insert_str(line_end, &format!("\n{indent}{entry}"));
        edited.insert(value_end, ',');
    }
}
