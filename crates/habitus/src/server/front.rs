//! What every request passes through: the checks of its sender and its key, and then its route.

use super::access::{self, Door};
use super::relay::failed;
use super::{App, chat, page, paths, routes};
use anyhow::{Context, Result};
use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, Method, header};
use axum::response::Response;
use habitus_protocol::Face;
use std::convert::Infallible;
use std::sync::Arc;
use tower::{Layer, ServiceExt, service_fn};
use tower_http::cors::{AllowHeaders, CorsLayer};

const FACES: [Face; 5] = [Face::Chat, Face::Responses, Face::Messages, Face::OllamaChat, Face::OllamaGenerate];

pub struct Front {
    app: Arc<App>,
    doors: Vec<Door>,
    /// `None` if no other origin is allowed.
    cors: Option<CorsLayer>,
    keyless: Router,
    admitted: Router,
}

fn cors(origins: &[String]) -> Result<CorsLayer> {
    let origins = origins.iter().map(|origin| {
        HeaderValue::from_str(origin.trim_end_matches('/'))
            .with_context(|| format!("{origin:?} in allowed_origins is no origin"))
    });
    Ok(CorsLayer::new()
        .allow_origin(origins.collect::<Result<Vec<_>>>()?)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers(["x-habitus-id", "x-habitus-path"].map(HeaderName::from_static)))
}

async fn routed(router: &Router, request: Request) -> Response {
    let Ok(response) = router.clone().oneshot(request).await;
    response
}

impl Front {
    pub fn new(app: Arc<App>, doors: Vec<Door>) -> Result<Arc<Self>> {
        let origins = &app.settings.allowed_origins;
        Ok(Arc::new(Self {
            cors: (!origins.is_empty()).then(|| cors(origins)).transpose()?,
            keyless: routes::keyless(access::minds(&doors)).with_state(app.clone()),
            admitted: routes::admitted().with_state(app.clone()),
            app,
            doors,
        }))
    }

    async fn dispatch(&self, request: Request) -> Response {
        let path = request.uri().path();
        if routes::PROBES.contains(&path) || page::has(path) {
            return routed(&self.keyless, request).await;
        }
        // Finding a route would take a tenth of a forwarded request's time.
        let face = FACES.into_iter().find(|face| request.method() == Method::POST && face.path() == path);
        let (mut head, body) = request.into_parts();
        match (access::admit(&self.app, &self.doors, &mut head, body).await, face) {
            (Err(refusal), _) => failed(paths::dialect(head.uri.path(), &head.headers), &refusal),
            (Ok(body), Some(face)) => chat::answer(self.app.clone(), head, body, face, false).await,
            (Ok(body), None) => routed(&self.admitted, Request::from_parts(head, body.into())).await,
        }
    }

    pub async fn serve(self: Arc<Self>, request: Request) -> Result<Response, Infallible> {
        let cors = self.cors.as_ref().filter(|_| request.headers().contains_key(header::ORIGIN));
        let response = match (access::check_host_and_origin(&self.app, request.headers()), cors) {
            (Err(refusal), _) => failed(paths::dialect(request.uri().path(), request.headers()), &refusal),
            (Ok(()), None) => self.dispatch(request).await,
            (Ok(()), Some(cors)) => {
                let front = self.clone();
                let inner = service_fn(move |request| {
                    let front = front.clone();
                    Box::pin(async move { Ok::<_, Infallible>(front.dispatch(request).await) })
                });
                cors.layer(inner).oneshot(request).await?
            }
        };
        self.app.metrics.note_status(response.status());
        Ok(response)
    }
}
