//! `profile.ron`: who a player is, and a record for each scene that keeps one.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::identity::Identity;
use super::record::{self, AnyRecord, Record, RecordKind, UnknownRecord};
use crate::problem::Problem;
use crate::ron_syntax::Slip;
use crate::store::{self, StoreError};
use crate::text;

const VERSION: u32 = 3;
/// Far more scenes than any program has.
const MAX_RECORDS: usize = 1000;

#[derive(Debug, Clone, Default)]
pub struct Profile {
    pub identity: Identity,
    records: Vec<(String, Arc<dyn AnyRecord>)>,
}

impl Profile {
    pub fn new(identity: Identity) -> Self {
        Self {
            identity,
            records: Vec::new(),
        }
    }

    /// A scene's record; the default if the player has none. It is shared, not copied.
    pub fn record<R: Record>(&self) -> Arc<R> {
        let found = self.records.iter().find(|(field, _)| field == R::FIELD);
        found.map_or_else(Arc::default, |(_, record)| {
            let record: Arc<dyn Any + Send + Sync> = record.clone();
            record.downcast().expect("a scene registers its record")
        })
    }

    pub fn has_records(&self) -> bool {
        !self.records.is_empty()
    }

    pub fn change<R: Record>(&mut self, change: impl FnOnce(&mut R)) {
        let mut record = self.record::<R>();
        change(Arc::make_mut(&mut record));
        match self.records.iter_mut().find(|(field, _)| field == R::FIELD) {
            Some((_, old)) => *old = record,
            None => self.records.push((R::FIELD.to_owned(), record)),
        }
    }

    pub fn parse(source: &str, kinds: &[RecordKind]) -> Result<Self, Problem<StoreError>> {
        let Fields { identity, records } = store::parse_up_to::<_, IgnoredAny>(VERSION, source)?;
        let mut profile = Self::new(identity);
        for (field, value) in records {
            let value = value.trim().get_ron();
            let record = match kinds.iter().find(|kind| kind.field == field) {
                Some(kind) => (kind.parse)(value).map_err(|error| placed(error, source, value))?,
                None => Arc::new(UnknownRecord(value.to_owned())),
            };
            profile.records.push((field.to_owned(), record));
        }
        Ok(profile)
    }

    pub fn write(&self) -> Result<String, Problem<StoreError>> {
        // serde can name a struct's fields only by constants.
        let mut content = format!(
            "(\n        identity: {},\n",
            record::indented(&self.identity)?
        );
        for (field, record) in &self.records {
            content += &format!("        {field}: {},\n", record.to_ron()?);
        }
        content += "    )";
        store::write_as(
            VERSION,
            &RawValue::from_ron(&content).map_err(store::unwritable)?,
        )
    }
}

/// Moves an error in `part` to its place in the whole `source`.
fn placed(mut problem: Problem<Slip>, source: &str, part: &str) -> Problem<StoreError> {
    let (line, column) = text::line_and_column(source, text::offset_of(source, part));
    if problem.line == Some(1) {
        problem.column = problem.column.map(|within| within + column - 1);
    }
    problem.line = problem.line.map(|within| within + line - 1);
    store::damaged(problem)
}

/// A profile whose records are still text.
struct Fields<'source> {
    identity: Identity,
    records: Vec<(&'source str, &'source RawValue)>,
}

impl<'source> Deserialize<'source> for Fields<'source> {
    fn deserialize<D: Deserializer<'source>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Profile", &[], FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'source> Visitor<'source> for FieldsVisitor {
    type Value = Fields<'source>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a profile")
    }

    fn visit_map<Map: MapAccess<'source>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        let (mut identity, mut records) = (None, Vec::new());
        while let Some(field) = map.next_key::<&str>()? {
            if records.len() == MAX_RECORDS {
                return Err(Error::custom(format!("over {MAX_RECORDS} records")));
            } else if field == "identity" && identity.is_none() {
                identity = Some(map.next_value()?);
            } else if field == "identity" || records.iter().any(|&(other, _)| other == field) {
                return Err(Error::custom(format!("`{field}` is given twice")));
            } else {
                records.push((field, map.next_value()?));
            }
        }
        let identity = identity.ok_or_else(|| Error::missing_field("identity"))?;
        Ok(Fields { identity, records })
    }
}
