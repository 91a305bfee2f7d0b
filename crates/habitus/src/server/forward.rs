//! Requests that habitus does not read at all, passed to a backend of their dialect as they are.

use super::relay::failed;
use super::{App, access};
use crate::backend::Remote;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::Response;
use habitus_protocol::{Dialect, Failure, Incoming};
use std::sync::Arc;

/// Routes that only run or fetch a model. Those that manage files or delete models stay the backend's own.
const ROUTES: [&str; 9] = [
    "/v1/completions",
    "/v1/moderations",
    "/v1/rerank",
    "/v1/audio/speech",
    "/v1/audio/transcriptions",
    "/v1/audio/translations",
    "/v1/images/generations",
    "/v1/images/edits",
    "/api/pull",
];

async fn pass(app: &App, remote: &Remote, request: reqwest::RequestBuilder) -> Result<Response, Failure> {
    let place = app.join_queue()?;
    let response = remote.send(request).await?;
    let (status, kind) = (response.status(), response.content_type().and_then(|kind| kind.parse().ok()));
    let chunks = futures_util::stream::try_unfold((response, place), async |(mut response, place)| {
        Ok::<_, Failure>(response.next_piece().await?.map(|chunk| (chunk, (response, place))))
    });
    let mut passed = Response::new(Body::from_stream(chunks));
    *passed.status_mut() = status;
    passed.headers_mut().extend(kind.map(|kind| (header::CONTENT_TYPE, kind)));
    Ok(passed)
}

pub async fn whole_request(app: &App, Incoming { face, mut body, .. }: Incoming) -> Response {
    let passed = async {
        let remote = app.models.remote().ok_or_else(|| Failure::invalid("this request needs a backend"))?;
        remote.choose_model(&mut body).await;
        pass(app, remote, remote.post(face.route(), &body)?).await
    };
    passed.await.unwrap_or_else(|failure| failed(face.dialect(), &failure))
}

pub async fn other_route(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let (path, dialect) = (uri.path(), access::dialect(uri.path()));
    let passed = async {
        if method != Method::POST || !ROUTES.contains(&path) {
            return Err(Failure::new(
                404,
                format!("there is no route {method} {path}; the OpenAI base is /v1, and the Ollama root is /"),
            ));
        }
        let remote = app.models.remote().filter(|remote| remote.dialect == dialect);
        let remote = remote.ok_or_else(|| Failure::new(404, format!("{path} needs a backend that has it")))?;
        let route = path.trim_start_matches(if dialect == Dialect::OpenAi { "/v1/" } else { "/" });
        let kind = headers.get(header::CONTENT_TYPE).map(|kind| (header::CONTENT_TYPE, kind.clone()));
        pass(&app, remote, remote.request(method, route)?.headers(kind.into_iter().collect()).body(body)).await
    };
    passed.await.unwrap_or_else(|failure| failed(dialect, &failure))
}
