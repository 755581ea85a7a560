//! Writes level files, and edits them without disturbing their comments or layout.

use super::error::Problems;
use super::fields::{FIELDS, Field};
use super::level::Level;
use crate::ron_syntax;

impl Level {
    /// A new file for this level, without the fields that have their defaults.
    pub fn to_ron(&self) -> String {
        let defaults = self.defaults();
        let is_required = |field: &Field| match self.design {
            Some(_) => field.path == "first" || field.path == "last",
            None => field.is_required(),
        };
        let is_needed =
            |field: &&Field| is_required(field) || field.get(self) != field.get(&defaults);
        let needed: Vec<_> = FIELDS.iter().filter(is_needed).collect();
        let version = 1 + u32::from(self.design.is_some());
        let mut source = format!("(\n    version: {version},\n");
        for fields in needed.chunk_by(|a, b| a.section() == b.section()) {
            let written = |field: &&Field| format!("{}: {}", field.name(), field.get(self));
            let entries: Vec<_> = fields.iter().map(written).collect();
            source += &match fields[0].section() {
                "" => format!("    {},\n", entries.join(",\n    ")),
                section => format!("    {section}: ({}),\n", entries.join(", ")),
            };
        }
        source + self.design.as_deref().unwrap_or_default() + ")\n"
    }

    /// Changes `source` to describe this level, touching only the fields that differ.
    pub fn rewrite(&self, source: &str) -> Result<String, Problems> {
        let before = Self::parse_fields(source)?;
        let mut source = source.to_owned();
        for field in FIELDS {
            let value = field.get(self);
            if value != field.get(&before) {
                let file = ron_syntax::parse(&source).map_err(|slip| vec![slip.map(Into::into)])?;
                source = file.with(field.path, &value.to_string()).unwrap_or(source);
            }
        }
        // A value out of range must fail here, and not when the saved file is next read.
        Self::parse_fields(&source).map(|_| source)
    }
}
