//! A JSON object whose members are kept as text. As a `Value`, a large board would take gigabytes.

use std::fmt;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::puzzle::write_json;

#[derive(Default)]
pub struct Object(Vec<(&'static str, Box<RawValue>)>);

impl Object {
    pub fn with(self, key: &'static str, value: impl Serialize) -> Self {
        self.with_any(key, Some(value))
    }

    /// Leaves the key out if there is no value.
    pub fn with_any(mut self, key: &'static str, value: Option<impl Serialize>) -> Self {
        self.0.extend(value.map(|it| (key, to_raw_value(&it).expect("it is JSON"))));
        self
    }
}

impl Serialize for Object {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(self, f)
    }
}
