//! A scene's part of a profile.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::Problem;
use crate::ron_syntax::{self, Slip};
use crate::store::{self, StoreError};

/// What a scene keeps for each player.
pub trait Record:
    Debug + Default + Clone + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Its field in `profile.ron`.
    const FIELD: &'static str;
}

type Parsed = Result<Arc<dyn AnyRecord>, Problem<Slip>>;

/// Lets a profile read a [`Record`] without knowing its type.
#[derive(Debug, Clone, Copy)]
pub struct RecordKind {
    pub(super) field: &'static str,
    pub(super) parse: fn(&str) -> Parsed,
}

impl RecordKind {
    pub const fn of<R: Record>() -> Self {
        Self {
            field: R::FIELD,
            parse: |source| Ok(Arc::new(ron_syntax::from_str::<R>(source)?)),
        }
    }
}

pub(super) trait AnyRecord: Any + Debug + Send + Sync {
    /// As the value of a profile's field, indented to stand there.
    fn to_ron(&self) -> Result<String, Problem<StoreError>>;
}

impl<R: Record> AnyRecord for R {
    fn to_ron(&self) -> Result<String, Problem<StoreError>> {
        indented(self)
    }
}

/// The record of a scene that this program does not have. It is kept as it was written.
#[derive(Debug)]
pub(super) struct UnknownRecord(pub String);

impl AnyRecord for UnknownRecord {
    fn to_ron(&self) -> Result<String, Problem<StoreError>> {
        Ok(self.0.clone())
    }
}

pub(super) fn indented(value: &impl Serialize) -> Result<String, Problem<StoreError>> {
    Ok(store::pretty(value, 2)?.replace('\n', "\n        "))
}
