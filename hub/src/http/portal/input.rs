//! Reads a query, a form or a JSON body into the same struct, guided by that struct's schema.

use std::ops::RangeInclusive;

use axum::{body::Bytes, http::StatusCode};
use schemars::{JsonSchema, schema_for};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::refusal::{Refusal, Result};
use crate::registry::Name;

/// The input of an operation that needs none.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Nothing {}

/// The names and values of a query or a form.
#[derive(Debug, Clone, Default)]
pub struct Pairs(pub Vec<(String, String)>);

/// What came with a request.
#[derive(Debug, Clone)]
pub enum Input {
    Pairs(Pairs),
    Json(Bytes),
}

impl Pairs {
    pub fn parse(encoded: impl AsRef<[u8]>) -> Self {
        Self(url::form_urlencoded::parse(encoded.as_ref()).into_owned().collect())
    }

    /// The first value of `name`; empty if there is none.
    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The value of `name` as the JSON that `schema` asks for; none if it may be, and is, left out.
    fn to_json(&self, name: &str, schema: &Value, required: bool) -> Result<Option<Value>> {
        let text = self.get(name).trim();
        Ok(Some(match kind(schema) {
            Some("boolean") => matches!(text, "true" | "on").into(),
            Some("array") => self.all(name).collect(),
            _ if text.is_empty() && !required => return Ok(None),
            Some("integer") => {
                let number = text
                    .parse::<u64>()
                    .map_err(|_| Refusal::invalid(name, "enter a whole number"))?;
                number.into()
            }
            _ => self.get(name).into(),
        }))
    }
}

impl Input {
    pub fn read<T: DeserializeOwned + JsonSchema>(&self) -> Result<T> {
        let fields = self.fields(schema_for!(T).as_value())?;
        serde_json::from_value(Value::Object(fields))
            .map_err(|error| Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, error))
    }

    fn fields(&self, schema: &Value) -> Result<Map<String, Value>> {
        match self {
            Self::Json(body) if body.trim_ascii().is_empty() => Ok(Map::new()),
            Self::Json(body) => {
                let fields: Map<_, _> = serde_json::from_slice(body).map_err(|error| {
                    Refusal::new(
                        StatusCode::BAD_REQUEST,
                        format!("the body must be a JSON object: {error}"),
                    )
                })?;
                for (name, value) in &fields {
                    check(value, &schema["properties"][name])
                        .map_err(|problem| Refusal::invalid(name, problem))?;
                }
                Ok(fields)
            }
            Self::Pairs(pairs) => {
                let mut fields = Map::new();
                for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                    let required = schema["required"]
                        .as_array()
                        .is_some_and(|names| names.iter().any(|each| each == name));
                    fields.extend(
                        pairs.to_json(name, property, required)?.map(|value| (name.clone(), value)),
                    );
                }
                Ok(fields)
            }
        }
    }
}

/// A field's JSON type. One that may be null lists that second.
fn kind(schema: &Value) -> Option<&str> {
    schema["type"].as_str().or(schema["type"][0].as_str())
}

/// Serde would refuse the same values, but could not say which field held them.
fn check(value: &Value, schema: &Value) -> std::result::Result<(), &'static str> {
    let is_texts = || value.as_array().is_some_and(|items| items.iter().all(Value::is_string));
    match kind(schema) {
        // A misspelt limit must not quietly become no limit.
        None => Err("there is no such field"),
        _ if value.is_null() && schema["type"][1] == "null" => Ok(()),
        Some("boolean") if !value.is_boolean() => Err("expected true or false"),
        Some("integer") if !value.is_u64() => Err("expected a whole number"),
        Some("string") if !value.is_string() => Err("expected a string"),
        Some("array") if !is_texts() => Err("expected an array of strings"),
        _ => Ok(()),
    }
}

pub fn name(field: &str, text: &str) -> Result<Name> {
    text.parse().map_err(|error| Refusal::invalid(field, error))
}

pub fn within(field: &str, value: Option<u64>, range: RangeInclusive<u64>) -> Result<Option<u64>> {
    match value {
        Some(value) if !range.contains(&value) => Err(Refusal::invalid(
            field,
            format!("enter a number from {} to {}", range.start(), range.end()),
        )),
        _ => Ok(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Deserialize, JsonSchema)]
    struct Sample {
        name: String,
        on: bool,
        limit: Option<u64>,
        ids: Vec<String>,
    }

    fn form(text: &str) -> Result<Sample> {
        Input::Pairs(Pairs::parse(text)).read()
    }

    fn json(text: &'static str) -> Result<Sample> {
        Input::Json(text.into()).read()
    }

    #[test]
    fn a_form_and_json_say_the_same() {
        assert_eq!(
            form("csrf=x&name=7&on=true&limit=+12+&ids=a&ids=b").unwrap(),
            json(r#"{"name": "7", "on": true, "limit": 12, "ids": ["a", "b"]}"#).unwrap()
        );
        assert_eq!(
            form("limit=").unwrap(),
            json(r#"{"name": "", "on": false, "ids": []}"#).unwrap()
        );
    }

    #[test]
    fn the_field_at_fault_is_named() {
        let field = |read: Result<Sample>| read.unwrap_err().problem.field;
        assert_eq!(field(form("limit=-1")).unwrap(), "limit");
        assert_eq!(field(json(r#"{"limit": "many"}"#)).unwrap(), "limit");
        assert_eq!(field(json(r#"{"limt": 1}"#)).unwrap(), "limt");
        assert_eq!(json("[").unwrap_err().status, StatusCode::BAD_REQUEST);
    }
}
