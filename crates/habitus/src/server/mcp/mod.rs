//! MCP: ask, teach, feedback, memory, and each active method as a tool.

mod effects;
mod methods;
mod outputs;
mod versions;

use super::grant::Grant;
use super::{App, ServedMind, exchange, feedback, forgetting, memory, routes, teaching};
use crate::config::Scope;
use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use habitus_cognition::expansion::Thinking;
use habitus_protocol::{Face, Failure, Incoming};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};
use std::sync::Arc;

/// Methods come and go as the mind learns, so a client should not keep the list long.
const LIST_MILLIS: u64 = 5_000;

#[derive(Clone)]
struct Tools {
    app: Arc<App>,
    mind: Arc<ServedMind>,
    grant: Arc<Grant>,
}

/// Methods show their wordings and instructions, as the reply to teaching does.
fn scope_of(tool: &str) -> Option<Scope> {
    match tool {
        "ask" | "feedback" => None,
        "remember" | "recall" => Some(Scope::Memory),
        "forget" => Some(Scope::Forget),
        "observe" => Some(Scope::Observe),
        "method_versions" | "restore_method" => Some(Scope::Owner),
        _ => Some(Scope::Teach),
    }
}

fn tool(name: String, description: String, properties: Value, required: &[&str]) -> Tool {
    let schema = [("type", json!("object")), ("properties", properties), ("required", json!(required))];
    let schema: serde_json::Map<_, _> = schema.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
    let (output, annotations) = (outputs::schema_of(&name), effects::annotations_of(&name));
    Tool::new(name, description, schema).with_raw_output_schema(output).with_annotations(annotations)
}

fn fixed_tools() -> [Tool; 7] {
    let text = |description: &str| json!({"type": "string", "description": description});
    let system = text("The instructions that it belongs under, if any");
    let example = json!({"type": "object", "properties": {"input": text("A request"), "output": text("Its right answer")}, "required": ["input", "output"]});
    let tools = [
        (
            "ask",
            "Answers a request, by a checked procedure where one applies and otherwise by the model.",
            json!({"text": text("The request"), "system": system, "think": {"type": "boolean", "description": "Whether to look for conflicts, gaps and causes first. It is slower"}}),
            &["text"][..],
        ),
        (
            "teach",
            "Learns from requests with their right answers. Ten of one kind usually become a procedure.",
            json!({"examples": {"type": "array", "items": example}, "system": system}),
            &["examples"],
        ),
        (
            "feedback",
            "Confirms or corrects an earlier answer, or takes the latest verdict on it back. Give `right` or `undo`.",
            json!({"id": text("The id that came with the answer"), "right": {"type": "boolean"}, "answer": text("The right answer, if it was wrong"), "undo": {"type": "boolean"}}),
            &["id"],
        ),
        (
            "remember",
            "Stores one fact that the user has stated. Earlier facts on the same thing stay, unless `replaces` names one.",
            json!({"text": text("The fact, as a whole sentence"), "source": text("Who says so, if not the user"), "time": text("When it was said, if not now"), "replaces": text("The id of a fact that the user says no longer holds")}),
            &["text"],
        ),
        (
            "recall",
            "Finds the facts that bear on a question, the best first. Linked facts come together: judge by their dates and sources which still hold.",
            json!({"text": text("A question, or some words"), "limit": {"type": "integer", "minimum": 1, "maximum": 100}}),
            &["text"],
        ),
        (
            "forget",
            "Erases a fact or requests for good, with the answers and examples that came from them. Give one of id, text, request and user.",
            json!({
                "id": text("The id that recall gave"), "text": text("Words that the fact or the requests have"),
                "request": text("The id that came with an answer"), "user": text("An end user, all of whose requests go"),
                "all": {"type": "boolean", "description": "Whether to erase all that has the words"},
                "preview": {"type": "boolean", "description": "Whether only to show what would go"},
                "taught": {"type": "string", "enum": ["erase", "keep"], "description": "What becomes of taught rows that give it away"},
            }),
            &[],
        ),
        (
            "observe",
            "Reports something that a sensor or a person has seen. Give `text`, or `entity` and `state`.",
            json!({
                "text": text("What was seen"), "source": text("Who or what saw it"), "time": text("When, if not now"), "urgent": {"type": "boolean"},
                "entity": text("A sensor's id"), "state": text("Its state or amount"), "name": text("What people call it"),
                "class": text("Its device class in Home Assistant"), "unit": text("Its unit"), "area": text("Its room"),
            }),
            &[],
        ),
    ];
    tools.map(|(name, description, properties, required)| {
        tool(name.to_owned(), description.to_owned(), properties, required)
    })
}

impl Tools {
    /// Goes the way of any chat request, with its queue and its cancelling.
    async fn ask(&self, arguments: &Value) -> Result<Value, Failure> {
        let text = arguments["text"].as_str().filter(|text| !text.trim().is_empty());
        let text = text.ok_or_else(|| Failure::invalid("`text` must hold the request"))?;
        let system = arguments["system"].as_str().filter(|system| !system.trim().is_empty());
        let messages = system.map(|system| ("system", system)).into_iter().chain([("user", text)]);
        let messages: Value = messages.map(|(role, content)| json!({"role": role, "content": content})).collect();
        let thinking = arguments["think"].as_bool().map(|think| Thinking::of(Some(think), false));
        let request = Incoming::new(Face::Chat, json!({"messages": messages}))?;
        let preferences = exchange::Preferences {
            client: self.grant.client(Vec::new()),
            thinking,
            waives: None,
            is_from_the_page: false,
            envelope: Default::default(),
            grant: self.grant.clone(),
        };
        let (head, body) =
            exchange::answer(self.app.clone(), Some(self.mind.clone()), request, preferences).await.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.map_err(|error| Failure::new(500, error))?;
        let header = |name: &str| head.headers.get(name).and_then(|value| value.to_str().ok());
        if !head.status.is_success() {
            let request = header("x-habitus-id").map_or("the request".to_owned(), |id| format!("request {id}"));
            return Err(Failure::of_backend(head.status.as_u16(), &format!("{request} has no answer"), &body));
        }
        let mut reply = habitus_protocol::Reply::default();
        reply.absorb(Face::Chat, &routes::parsed(&body)?);
        let (answer, is_whole) = reply.output();
        let answer = answer.to_string();
        Ok(json!({"id": header("x-habitus-id"), "answer": answer, "path": header("x-habitus-path"), "cut": !is_whole}))
    }

    /// `None` if there is no such tool.
    async fn call(&self, name: &str, arguments: Value) -> Option<Result<Value, Failure>> {
        if let Some(Err(refusal)) = scope_of(name).map(|scope| self.grant.require(scope)) {
            return Some(Err(refusal));
        }
        Some(match name {
            "ask" => self.ask(&arguments).await,
            "teach" => teaching::teach(&self.mind, format!("{arguments:#}").into(), "MCP", Default::default())
                .await
                .map(|lesson| json!(lesson)),
            "feedback" => feedback::of_an_asker(&self.mind, self.grant.clone(), arguments).await,
            "method_versions" => routes::with_json(versions::list, self.mind.clone(), arguments).await,
            "restore_method" => routes::with_json(versions::restore, self.mind.clone(), arguments).await,
            "remember" => routes::with_json(memory::remember, self.mind.clone(), arguments).await,
            "recall" => memory::recall(&self.mind, arguments).await,
            "forget" => routes::with_json(forgetting::forget, self.mind.clone(), arguments).await,
            "observe" => memory::observe(&self.mind, arguments, "MCP").await,
            _ => {
                let (name, client) = (name.to_owned(), self.grant.client(Vec::new()));
                let called = self.mind.answer(move |services| methods::call(services, &name, &arguments, client)).await;
                called.map_err(teaching::failure).transpose()?
            }
        })
    }
}

impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("habitus", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let learned = self
            .mind
            .answer(|services| methods::tools(services))
            .await
            .map_err(|error| ErrorData::internal_error(format!("{error:#}"), None))?;
        let is_granted = |tool: &Tool| scope_of(&tool.name).is_none_or(|scope| self.grant.has(scope));
        let tools = fixed_tools().into_iter().chain(versions::tools()).chain(learned).filter(is_granted).collect();
        Ok(ListToolsResult::with_all_items(tools).with_ttl_ms(LIST_MILLIS).with_cache_scope(CacheScope::Private))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = self.call(&request.name, request.arguments.unwrap_or_default().into());
        match context.ct.run_until_cancelled(call).await {
            Some(Some(Ok(result))) => Ok(CallToolResult::structured(result).into()),
            Some(Some(Err(failure))) => Ok(CallToolResult::error(vec![ContentBlock::text(failure.message)]).into()),
            Some(None) => Err(ErrorData::invalid_params(format!("there is no tool {:?}", request.name), None)),
            None => Err(ErrorData::internal_error("the call was cancelled", None)),
        }
    }
}

pub async fn over_stdio(app: Arc<App>, mind: Arc<ServedMind>) -> anyhow::Result<()> {
    match (Tools { app, mind, grant: Grant::without_a_key(true).into() }).serve(rmcp::transport::stdio()).await {
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        running => Ok(running?.waiting().await.map(drop)?),
    }
}

/// No session is kept. `Host`, `Origin`, the key and the size have been checked.
pub async fn over_http(
    State(app): State<Arc<App>>,
    Extension(mind): Extension<Arc<ServedMind>>,
    Extension(grant): Extension<Arc<Grant>>,
    request: Request,
) -> Response {
    let settings = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(app.settings.max_request_bytes)
        .disable_allowed_hosts()
        .disable_allowed_origins();
    let tools = Tools { app, mind, grant };
    let service =
        StreamableHttpService::new(move || Ok(tools.clone()), Arc::new(NeverSessionManager::default()), settings);
    service.handle(request).await.map(Body::new)
}
