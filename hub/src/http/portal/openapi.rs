//! The OpenAPI document, derived from the types of the operations as they are routed.

use axum::http::Method;
use outpost_portal::model::ErrorBody;
use schemars::{
    JsonSchema, Schema, SchemaGenerator,
    generate::{Contract, SchemaSettings},
};
use serde_json::{Value, json};

use super::urls::API;
use crate::config::VERSION;

pub struct OpenApi {
    schemas: SchemaGenerator,
    paths: Value,
}

impl OpenApi {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| {
            settings.definitions_path = "/components/schemas".into();
            settings.contract = Contract::Serialize;
        });
        Self { schemas: settings.into_generator(), paths: json!({}) }
    }

    /// Describes an operation that takes `input` and gives `O`.
    pub fn add<O: JsonSchema>(
        &mut self,
        method: &Method,
        path: &str,
        summary: &str,
        input: &Schema,
    ) -> &mut Value {
        let output = self.schemas.subschema_for::<O>();
        self.describe(method, path, summary, input, &output)
    }

    fn describe(
        &mut self,
        method: &Method,
        path: &str,
        summary: &str,
        input: &Schema,
        output: &Schema,
    ) -> &mut Value {
        let content = |schema: &Value| json!({ "application/json": { "schema": schema } });
        let problem = self.schemas.subschema_for::<ErrorBody>();
        let mut responses = json!({
            "default": { "description": "Refused.", "content": content(problem.as_value()) },
        });
        if output.as_value()["type"] == "null" {
            responses["204"] = json!({ "description": "Done." });
        } else {
            responses["200"] =
                json!({ "description": "Done.", "content": content(output.as_value()) });
        }

        let mut parameters = Vec::new();
        if path.contains("{id}") {
            parameters.push(json!({ "in": "path", "name": "id", "required": true, "schema": { "type": "string" } }));
        }
        let fields = input.as_value()["properties"].as_object().cloned().unwrap_or_default();
        let operation = &mut self.paths[format!("{API}{path}")][method.as_str().to_lowercase()];
        if method == Method::GET {
            parameters.extend(
                fields
                    .iter()
                    .map(|(name, schema)| json!({ "in": "query", "name": name, "schema": schema })),
            );
        } else if !fields.is_empty() {
            let mut body = input.as_value().clone();
            body["additionalProperties"] = false.into();
            operation["requestBody"] =
                json!({ "required": body["required"].is_array(), "content": content(&body) });
        }
        let words = path.split(['/', '{', '}']).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        operation["operationId"] =
            format!("{}-{}", method.as_str().to_lowercase(), words.join("-")).into();
        operation["tags"] = json!([words.first()]);
        operation["summary"] = summary.into();
        operation["parameters"] = parameters.into();
        operation["responses"] = responses;
        operation
    }

    pub fn finish(mut self) -> Value {
        json!({
            "openapi": "3.1.0",
            "info": {
                "title": "Outpost portal",
                "version": VERSION,
                "description": "What the portal's pages do, for scripts. Make a key on the account page.",
            },

            "security": [{ "key": [] }],
            "paths": self.paths,
            "components": {
                "securitySchemes": { "key": { "type": "http", "scheme": "bearer" } },
                "schemas": self.schemas.take_definitions(true),
            },
        })
    }
}
