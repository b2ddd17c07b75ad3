//! The OpenAPI document says what the routes do.

use std::collections::BTreeSet;

use serde_json::Value;

use super::class::{Class, ROUTES};

const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

#[tokio::test]
async fn every_route_is_described_and_answers_as_described() {
    let class = Class::start().await;
    let document = class.ada.call("GET /openapi.json", "").await;
    let (mut called, mut link) = (BTreeSet::new(), String::new());
    for &(_, route, body) in ROUTES {
        let (method, address) = route.split_once(' ').unwrap();
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let path = ["{job}", "{game}", "{paused}", "{repertoire}", "{tree}"]
            .iter()
            .fold(path.to_owned(), |path, id| path.replace(id, "{id}"));
        let operation = &document["paths"][format!("/api/v1{path}")][method.to_lowercase()];
        called.insert(format!("{method} {path}"));

        for (name, _) in query.split('&').filter_map(|pair| pair.split_once('=')) {
            let mut parameters = operation["parameters"].as_array().into_iter().flatten();
            assert!(parameters.any(|it| it["name"] == name), "{route}: {name} is not described");
        }
        assert_eq!(operation["requestBody"].is_object(), !body.is_empty(), "{route}");
        if let Ok(sent) = serde_json::from_str(body) {
            let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
            assert_eq!(check(&sent, schema, &document), Ok(()), "{route}");
        }

        let reply = class.ada.ask(&class.fill(route).replace("{key}", &link), body).await;
        let response = &operation["responses"][reply.status.to_string()];
        assert!(response.is_object(), "{route}: {reply:?} is not described");
        let media_type = reply.header("content-type").split(';').next().unwrap();
        let schema = &response["content"][media_type]["schema"];
        assert_eq!(schema.is_null(), reply.status == 204, "{route}: {media_type}");
        if media_type == "application/json" {
            assert_eq!(check(&reply.json(), schema, &document), Ok(()), "{route}");
            link = reply.json()["link"].as_str().unwrap_or_default().to_owned();
        }
    }

    // The privacy test goes by the same table, so no route can be left out of that either.
    let mut described = BTreeSet::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        let path = path.strip_prefix("/api/v1").unwrap();
        for method in METHODS {
            let route = format!("{method} {path}");
            if operations[method.to_lowercase()].is_object() {
                described.insert(route);
            } else {
                assert_eq!(class.ada.ask(&route, "").await.status, 405, "{route}");
            }
        }
    }
    assert_eq!(described, called);
}

/// Holds `value` to the parts of JSON Schema that give a shape. Every field must be described.
fn check(value: &Value, schema: &Value, document: &Value) -> Result<(), String> {
    let ensure =
        |holds: bool| holds.then_some(()).ok_or_else(|| format!("{value} is not {schema}"));
    let list = |keyword: &str| schema[keyword].as_array();
    if let Some(target) = schema["$ref"].as_str() {
        return check(value, document.pointer(&target[1..]).unwrap(), document);
    }
    if let Some(choices) = list("oneOf").or(list("anyOf")) {
        let faults = choices.iter().map(|choice| check(value, choice, document).err());
        return faults.collect::<Option<Vec<_>>>().map_or(Ok(()), |faults| Err(faults.join("; ")));
    }
    if schema == true {
        return Ok(());
    }
    let is_a = |kind: &Value| match kind.as_str().unwrap_or_default() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    };
    ensure(list("type").map_or_else(|| is_a(&schema["type"]), |kinds| kinds.iter().any(is_a)))?;
    ensure(schema.get("const").is_none_or(|only| only == value))?;
    ensure(list("enum").is_none_or(|values| values.contains(value)))?;
    for item in value.as_array().into_iter().flatten() {
        check(item, &schema["items"], document)?;
    }
    let Some(fields) = value.as_object() else { return Ok(()) };
    ensure(
        list("required").into_iter().flatten().all(|it| fields.contains_key(it.as_str().unwrap())),
    )?;
    fields.iter().try_for_each(|(name, field)| {
        let described = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
        check(field, described, document).map_err(|fault| format!("{name}: {fault}"))
    })
}
