//! Builds an OpenAPI document from the types that routes take and give.

use axum::http::Method;
use outpost_portal::model::ErrorBody;
use schemars::{
    JsonSchema, Schema, SchemaGenerator,
    generate::{Contract, SchemaSettings},
};
use serde_json::{Map, Value, json};

use crate::config::VERSION;

const JSON: &str = "application/json";

pub struct OpenApi {
    /// What every path starts with.
    prefix: &'static str,
    schemas: SchemaGenerator,
    paths: Value,
}

/// One operation of a document, while it is being described.
pub struct OperationEntry<'a> {
    entry: &'a mut Value,
    schemas: &'a mut SchemaGenerator,
}

impl OpenApi {
    pub fn new(prefix: &'static str) -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| {
            settings.definitions_path = "/components/schemas".into();
            settings.contract = Contract::Serialize;
        });
        Self { prefix, schemas: settings.into_generator(), paths: json!({}) }
    }

    /// Adds an operation that takes only the parameters in its path, and can be refused.
    pub fn add(&mut self, method: &Method, path: &str, summary: &str) -> OperationEntry<'_> {
        let method = method.as_str().to_lowercase();
        let words = Vec::from_iter(path.split(['/', '{', '}']).filter(|word| !word.is_empty()));
        let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let parameters = names.map(|name| {
            json!({ "in": "path", "name": name, "required": true, "schema": { "type": "string" } })
        });
        let problem = json!({ JSON: { "schema": self.schemas.subschema_for::<ErrorBody>() } });
        let entry = &mut self.paths[format!("{}{path}", self.prefix)][&method];
        *entry = json!({
            "operationId": format!("{method}-{}", words.join("-")),
            "tags": [words.first()],
            "summary": summary,
            "parameters": Vec::from_iter(parameters),
            "responses": { "default": { "description": "Refused.", "content": problem } },
        });
        OperationEntry { entry, schemas: &mut self.schemas }
    }

    /// `bearer` names what goes in `Authorization`.
    pub fn finish(mut self, title: &str, description: &str, bearer: &str) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": { "title": title, "version": VERSION, "description": description },
            "security": [{ bearer: [] }],
            "paths": self.paths,
            "components": {
                "securitySchemes": { bearer: { "type": "http", "scheme": "bearer" } },
                "schemas": self.schemas.take_definitions(true),
            },
        })
    }
}

impl OperationEntry<'_> {
    pub fn query<T: JsonSchema>(self) -> Self {
        self.query_of(&input_schema::<T>())
    }

    /// A query parameter for each field of `input`.
    pub fn query_of(mut self, input: &Schema) -> Self {
        let input = input.as_value();
        for (name, schema) in input["properties"].as_object().into_iter().flatten() {
            let required = input["required"].as_array().into_iter().flatten().any(|it| it == name);
            let parameter =
                json!({ "in": "query", "name": name, "required": required, "schema": schema });
            self.push_parameter(parameter);
        }
        self
    }

    /// An optional header.
    pub fn header(mut self, name: &str, description: &str) -> Self {
        let schema = json!({ "type": "string", "description": description });
        self.push_parameter(json!({ "in": "header", "name": name, "schema": schema }));
        self
    }

    pub fn body<T: JsonSchema>(self) -> Self {
        self.body_of(&input_schema::<T>())
    }

    /// A body with the fields of `input` and no others; none if it has no fields.
    pub fn strict_body_of(self, input: &Schema) -> Self {
        if input.as_value()["properties"].as_object().is_none_or(Map::is_empty) {
            return self;
        }
        let mut input = input.clone();
        input.insert("additionalProperties".to_owned(), false.into());
        self.body_of(&input)
    }

    fn body_of(self, input: &Schema) -> Self {
        let required = input.get("required").is_some();
        self.entry["requestBody"] =
            json!({ "required": required, "content": { JSON: { "schema": input } } });
        self
    }

    /// The body is a file, as it is.
    pub fn file(self, description: &str) -> Self {
        let content = json!({ "application/octet-stream": {} });
        self.entry["requestBody"] =
            json!({ "required": true, "description": description, "content": content });
        self
    }

    /// It answers with `T` as JSON, or with 204 and nothing if that is `()`.
    pub fn gives<T: JsonSchema>(self, status: u16) -> Self {
        let schema = self.schemas.subschema_for::<T>();
        if schema.as_value()["type"] == "null" {
            self.entry["responses"]["204"] = json!({ "description": "Done." });
            return self;
        }
        self.answer(status, JSON, schema.to_value())
    }

    /// One form of its answer is text of this type.
    pub fn gives_text(self, media_type: &str, description: &str) -> Self {
        self.answer(200, media_type, json!({ "type": "string", "description": description }))
    }

    /// It needs no `Authorization`.
    pub fn public(self) -> Self {
        self.entry["security"] = json!([]);
        self
    }

    fn answer(self, status: u16, media_type: &str, schema: Value) -> Self {
        let media_type = media_type.split(';').next().unwrap_or_default();
        let response = &mut self.entry["responses"][status.to_string()];
        response["description"] = "Done.".into();
        response["content"][media_type] = json!({ "schema": schema });
        self
    }

    fn push_parameter(&mut self, parameter: Value) {
        if let Value::Array(parameters) = &mut self.entry["parameters"] {
            parameters.push(parameter);
        }
    }
}

/// In one piece, since an input's fields may be left out where an answer's are null.
fn input_schema<T: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.into_generator().into_root_schema_for::<T>()
}
