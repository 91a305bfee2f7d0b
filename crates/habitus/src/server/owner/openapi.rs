//! Builds the OpenAPI 3.1 document from the route table.

use super::endpoint::{BodySchema, Describe};
use super::table::{Route, routes};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

#[derive(JsonSchema)]
#[expect(dead_code, reason = "`Failure::body` writes it")]
struct Error {
    error: ErrorDetails,
}

#[derive(JsonSchema)]
#[schemars(inline)]
#[expect(dead_code, reason = "`Failure::body` writes it")]
struct ErrorDetails {
    message: String,
    r#type: String,
    code: Option<String>,
}

fn content(content: &BodySchema, generator: &mut SchemaGenerator) -> Value {
    let mut types = json!({"application/json": {"schema": (content.json)(generator)}});
    for other in content.others {
        types[other] = json!({});
    }
    types
}

fn query_parameters(query: Describe, generator: &mut SchemaGenerator) -> Vec<Value> {
    let query = query(generator);
    let parameter = |(name, schema): (&String, &Value)| {
        let (mut parameter, mut schema) = (json!({"name": name, "in": "query"}), schema.clone());
        if let Some(description) = schema.as_object_mut().and_then(|schema| schema.shift_remove("description")) {
            parameter["description"] = description;
        }
        // A query has no null: an optional parameter is left out.
        if schema["type"][1] == "null" {
            schema["type"] = schema["type"][0].take();
        }
        parameter["schema"] = schema;
        parameter
    };
    query.get("properties").and_then(Value::as_object).into_iter().flatten().map(parameter).collect()
}

fn operation(route: &Route, requests: &mut SchemaGenerator, replies: &mut SchemaGenerator) -> Value {
    let mut operation = json!({"operationId": route.operation_id, "summary": route.summary});
    let mut parameters = query_parameters(route.endpoint.query, requests);
    if route.path.contains("{id}") {
        parameters.insert(0, json!({"name": "id", "in": "path", "required": true, "schema": {"type": "integer"}}));
    }
    if !parameters.is_empty() {
        operation["parameters"] = parameters.into();
    }
    if let Some(body) = &route.endpoint.body {
        operation["requestBody"] = json!({"required": true, "content": content(body, requests)});
    }
    operation["responses"] = json!({
        "200": {"description": "Done", "content": content(&route.endpoint.reply, replies)},
        "default": {"$ref": "#/components/responses/Error"},
    });
    operation
}

pub fn document() -> Value {
    // A field that may be null is optional in a request, but is always there in a reply.
    let settings = SchemaSettings::draft2020_12().with(|own| own.definitions_path = "/components/schemas".into());
    let mut requests = settings.clone().for_deserialize().with(|own| own.inline_subschemas = true).into_generator();
    let mut replies = settings.for_serialize().into_generator();
    let mut paths = json!({});
    for route in routes() {
        let verb = if route.endpoint.body.is_some() { "post" } else { "get" };
        paths[route.path][verb] = operation(&route, &mut requests, &mut replies);
    }
    let error = json!({
        "description": "400 for a request that cannot be met, 401 for a wrong key, 404 for an unknown id",
        "content": content(&BodySchema::of::<Error>(), &mut replies),
    });
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "habitus",
            "version": "1",
            "description": "See and steer a mind. Each key opens one mind, and a server with no key needs none. \
                Replies may gain fields.",
        },
        "security": [{"key": []}, {}],
        "paths": paths,
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": {"Error": error},
            "schemas": replies.take_definitions(true),
        },
    })
}
