//! The envelopes in which gateways, tracing tools and batch APIs keep a call.

use super::calls::Call;
use super::record::{Cell, Record, nested};
use super::requests::{SETTINGS, SHAPING, spells_messages, without_envelope};
use super::{Columns, Wanted, batch, langchain};
use anyhow::{Result, bail, ensure};
use habitus_protocol::items;
use serde_json::{Value, json};

/// What these tools write in place of text that they did not keep.
const OMISSIONS: [&str; 5] =
    ["redacted-by-litellm", "litellm_truncated", "@@@langfuseMedia", "truncated due to size", "heliconeMessage"];
/// Arguments of a client library or a gateway, which no model got.
const NOT_SENT: [&str; 9] = [
    "extra_body",
    "extra_headers",
    "extra_query",
    "langsmith_extra",
    "headers",
    "max_retries",
    "proxy_server_request",
    "secret_fields",
    "provider_specific_header",
];

#[derive(Clone, Copy)]
pub enum Export {
    Batch,
    LiteLlm,
    Langfuse,
    LangSmith,
    Helicone,
}

/// Langfuse's CSV files write even a text as JSON.
fn decoded(value: Value) -> Value {
    value.as_str().and_then(|json| serde_json::from_str::<String>(json).ok()).map_or(value, |text| nested(text.into()))
}

/// What a tool logged as a call's input: the request, its messages or its prompt.
fn request_of(input: Value) -> Value {
    match input {
        Value::Null => Value::Null,
        Value::Array(_) => json!({"messages": input}),
        _ if ["messages", "input", "prompt"].iter().any(|name| input.get(name).is_some()) => input,
        _ if items(&input["prompts"]).len() == 1 => json!({"prompt": input["prompts"][0]}),
        // Messages whose JSON is broken are no prompt.
        Value::String(text) if !spells_messages(&text) => json!({"messages": [{"role": "user", "content": text}]}),
        _ => Value::Null,
    }
}

/// Adds the fields that a tool keeps apart from the messages.
fn with_parameters(mut request: Value, parameters: &Value) -> Value {
    for name in SHAPING.iter().chain(&SETTINGS).chain(&["system", "instructions", "text", "extra_body"]) {
        if request.is_object() && request[name].is_null() && !parameters[name].is_null() {
            request[name] = nested(parameters[name].clone());
        }
    }
    request
}

fn as_sent(mut request: Value) -> Value {
    let extra = request["extra_body"].as_object().cloned().unwrap_or_default();
    if let Some(fields) = request.as_object_mut() {
        fields.retain(|name, _| !NOT_SENT.contains(&name.as_str()) && !name.starts_with("litellm_"));
        fields.extend(extra);
    }
    request
}

fn of_litellm(record: &Record) -> Value {
    match request_of(without_envelope(record.value(&["proxyserverrequest"]))) {
        Value::Null => with_parameters(request_of(record.value(&["messages"])), &record.value(&["modelparameters"])),
        whole => whole,
    }
}

fn of_langfuse(record: &Record) -> Value {
    let mut request = request_of(decoded(record.value(&["input"])));
    // Its handler for LangChain appends each tool's definition as a message.
    let is_a_tool = |message: &Value| {
        message["role"] == "tool" && message["content"].is_object() && message["tool_call_id"].is_null()
    };
    if items(&request["messages"]).iter().any(is_a_tool) {
        let (tools, messages): (Vec<_>, Vec<_>) = items(&request["messages"]).iter().cloned().partition(is_a_tool);
        request["tools"] = tools.iter().map(|tool| tool["content"].clone()).collect();
        request["messages"] = messages.into();
    }
    let format = json!({"response_format": record.value(&["metadata"])["response_format"]});
    with_parameters(with_parameters(request, &record.value(&["modelparameters"])), &format)
}

fn reply_of_batch(record: &Record) -> Result<Value> {
    let result = record.value(&batch::RESULT);
    match result["type"].as_str() {
        _ if result.is_null() => {
            bail!("it is a batch's request, and has no result; name the output file with --results")
        }
        Some("succeeded") => Ok(result["message"].clone()),
        Some(_) => bail!("the call failed"),
        None => Ok(result),
    }
}

impl Export {
    /// A file whose columns the user names is read by those alone.
    pub fn of(record: &Record, columns: &Columns) -> Option<Self> {
        let has = |keys: &[&str]| keys.iter().any(|key| record.has(key));
        let is_an_observation = record.word(&["type"]) == "generation" || has(&["traceid"]) && has(&["starttime"]);
        let signs = [
            (has(&["runtype"]) && has(&["inputs"]), Self::LangSmith),
            (has(&["calltype"]) && has(&["messages", "proxyserverrequest", "spend"]), Self::LiteLlm),
            (is_an_observation && has(&["type"]) && has(&["input", "output"]), Self::Langfuse),
            (has(&["requestbody", "signedbodycontent", "signedbodyurl", "requestcreatedat"]), Self::Helicone),
            (batch::is_a_request(record) || batch::is_a_result(record), Self::Batch),
        ];
        signs.into_iter().find_map(|(is_so, export)| (is_so && *columns == Columns::default()).then_some(export))
    }

    /// Traces also have chains, tools and retrievals, and gateways have embeddings.
    pub fn is_a_call(self, record: &Record) -> bool {
        let is_chat = |route: String| {
            route.is_empty() || ["completion", "responses", "messages", "/api/"].iter().any(|part| route.contains(part))
        };
        match self {
            Self::LangSmith => ["llm", "chat_model"].contains(&record.word(&["runtype"]).as_str()),
            Self::Langfuse => record.word(&["type"]) == "generation",
            Self::LiteLlm => is_chat(record.word(&["calltype"])),
            Self::Batch => is_chat(record.word(&["url"])),
            Self::Helicone => !record.word(&["requestpath", "targeturl"]).contains("embed"),
        }
    }

    pub fn call<'a>(self, record: &Record<'a>, wanted: Wanted) -> Result<Call<'a>> {
        let field = |key: &str| record.get(key).cloned();
        let (request, reply) = match self {
            Self::Batch if wanted == Wanted::Requests => (record.value(&batch::REQUEST), None),
            Self::Batch => (record.value(&batch::REQUEST), Some(Cell::of(&reply_of_batch(record)?))),
            Self::LiteLlm => (of_litellm(record), field("response")),
            Self::Langfuse => {
                ensure!(wanted == Wanted::Requests || record.word(&["level"]) != "error", "the call failed");
                let text = record.value(&["output"]).as_str().and_then(|json| serde_json::from_str(json).ok());
                (of_langfuse(record), text.map(Cell::Text).or(field("output")))
            }
            Self::LangSmith => {
                let (inputs, outputs) = (record.value(&["inputs"]), record.value(&["outputs"]));
                let request = with_parameters(request_of(inputs), &record.value(&["extra"])["invocation_params"]);
                // Its decorator wraps a result that is no dictionary.
                let only = outputs.get("output").filter(|_| outputs.as_object().is_some_and(|all| all.len() == 1));
                (request, only.map(Cell::of).or(field("outputs")))
            }
            Self::Helicone => match record.value(&["signedbodycontent"]) {
                Value::Null => (record.value(&["requestbody"]), field("responsebody")),
                bodies => (bodies["request"].clone(), Some(Cell::of(&bodies["response"]))),
            },
        };
        let request = as_sent(request_of(request));
        let has_a_prompt = langchain::are_messages(&request["messages"])
            || !request["input"].is_null()
            || request["prompt"].is_string();
        ensure!(has_a_prompt, "the export holds no readable messages for it; log and export the bodies of requests");
        ensure!(wanted == Wanted::Requests || reply.is_some(), "the export holds no reply for it");
        let written = request.to_string() + &reply.as_ref().and_then(|reply| reply.text().ok()).unwrap_or_default();
        if let Some(omission) = OMISSIONS.iter().find(|omission| written.contains(**omission)) {
            bail!("the log has {omission:?} in place of a part of the call");
        }
        let keys = ["input", "output", "result", "response"].map(str::to_owned).into();
        Ok(Call { request, reply, keys, is_logged: true, overrides_last: false })
    }
}
