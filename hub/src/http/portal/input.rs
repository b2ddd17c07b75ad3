//! Reads a query, a form or a JSON body into the same struct, guided by that struct's schema.

use std::{collections::BTreeMap, ops::RangeInclusive};

use axum::{
    RequestExt,
    body::Bytes,
    extract::{FromRequest, Path, Request},
    http::{StatusCode, Uri, request::Parts},
};
use schemars::{JsonSchema, schema_for};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    http::error::{ApiError, ApiResult},
    registry::Name,
};

pub const MAX_BODY_BYTES: usize = 256 * 1024;

/// The input of an operation that needs none.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct NoInput {}

/// The values of a query or a form, by name.
#[derive(Debug, Clone, Default)]
pub struct FormFields(pub BTreeMap<String, Vec<String>>);

/// What came with a request.
#[derive(Debug)]
pub enum RequestInput {
    Query(FormFields),
    Form(FormFields),
    Json(ApiResult<Bytes>),
}

/// A request's head, the one parameter of its route (empty if it has none), and its body.
pub async fn split(mut request: Request) -> (Parts, String, ApiResult<Bytes>) {
    let id = request.extract_parts().await.map(|Path(id)| id).unwrap_or_default();
    let (parts, body) = request.into_parts();
    let body = Bytes::from_request(Request::from_parts(parts.clone(), body), &()).await;
    let limit = MAX_BODY_BYTES / 1024;
    let cause = || format!("the request was cut short, or is over {limit} KiB");
    (parts, id, body.map_err(|rejection| ApiError::new(rejection.status(), cause())))
}

impl FormFields {
    /// Any bytes can be read as names and lists of text.
    pub fn parse(encoded: &[u8]) -> Self {
        Self(serde_html_form::from_bytes(encoded).unwrap_or_default())
    }

    pub fn of_query(uri: &Uri) -> Self {
        Self::parse(uri.query().unwrap_or_default().as_bytes())
    }

    /// The first value of `name`; empty if there is none.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).first().map_or("", String::as_str)
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        matches!(self.get(name).trim(), "true" | "on")
    }

    fn all(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The value of `name` as the JSON that `schema` asks for; none if it may be, and is, left out.
    fn to_json(&self, name: &str, schema: &Value, required: bool) -> ApiResult<Option<Value>> {
        let text = self.get(name).trim();
        Ok(Some(match kind(schema) {
            Some("boolean") => self.is_ticked(name).into(),
            Some("array") => self.all(name).into(),
            _ if text.is_empty() && !required => return Ok(None),
            Some("integer") => {
                let number = text
                    .parse::<u64>()
                    .map_err(|_| ApiError::invalid(name, "enter a whole number"))?;
                number.into()
            }
            _ => self.get(name).into(),
        }))
    }
}

impl RequestInput {
    pub fn is_change(&self) -> bool {
        !matches!(self, Self::Query(_))
    }

    pub fn read<T: DeserializeOwned + JsonSchema>(self) -> ApiResult<T> {
        let fields = self.fields(schema_for!(T).as_value())?;
        serde_json::from_value(Value::Object(fields))
            .map_err(|error| ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, error))
    }

    fn fields(self, schema: &Value) -> ApiResult<Map<String, Value>> {
        match self {
            Self::Query(form) | Self::Form(form) => form_fields(&form, schema),
            Self::Json(body) => json_fields(&body?, schema),
        }
    }
}

/// A form has only text, sends empty boxes and leaves unticked ones out. The schema says what each
/// means, which serde cannot for a struct with flattened parts.
fn form_fields(form: &FormFields, schema: &Value) -> ApiResult<Map<String, Value>> {
    let mut fields = Map::new();
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let required = schema["required"].as_array().into_iter().flatten().any(|it| it == name);
        fields.extend(form.to_json(name, property, required)?.map(|value| (name.clone(), value)));
    }
    Ok(fields)
}

fn json_fields(body: &[u8], schema: &Value) -> ApiResult<Map<String, Value>> {
    if body.trim_ascii().is_empty() {
        return Ok(Map::new());
    }
    let fields: Map<_, _> = serde_json::from_slice(body).map_err(|error| {
        ApiError::new(StatusCode::BAD_REQUEST, format!("the body must be a JSON object: {error}"))
    })?;
    for (name, value) in &fields {
        check(value, &schema["properties"][name])
            .map_err(|cause| ApiError::invalid(name, cause))?;
    }
    Ok(fields)
}

/// A field's JSON type. One that may be null lists that second.
fn kind(schema: &Value) -> Option<&str> {
    schema["type"].as_str().or(schema["type"][0].as_str())
}

/// Serde would refuse the same values, but could not say which field held them.
fn check(value: &Value, schema: &Value) -> Result<(), &'static str> {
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

pub fn name(field: &str, text: &str) -> ApiResult<Name> {
    text.parse().map_err(|error| ApiError::invalid(field, error))
}

pub fn within(
    field: &str,
    value: Option<u64>,
    range: RangeInclusive<u64>,
) -> ApiResult<Option<u64>> {
    match value {
        Some(value) if !range.contains(&value) => Err(ApiError::invalid(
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
    struct Example {
        name: String,
        on: bool,
        limit: Option<u64>,
        ids: Vec<String>,
    }

    fn form(text: &str) -> ApiResult<Example> {
        RequestInput::Form(FormFields::parse(text.as_bytes())).read()
    }

    fn json(text: &'static str) -> ApiResult<Example> {
        RequestInput::Json(Ok(text.into())).read()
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
        let field = |read: ApiResult<Example>| read.unwrap_err().body.field;
        assert_eq!(field(form("limit=-1")).unwrap(), "limit");
        assert_eq!(field(json(r#"{"limit": "many"}"#)).unwrap(), "limit");
        assert_eq!(field(json(r#"{"limt": 1}"#)).unwrap(), "limt");
        assert_eq!(json("[").unwrap_err().status, StatusCode::BAD_REQUEST);
    }
}
