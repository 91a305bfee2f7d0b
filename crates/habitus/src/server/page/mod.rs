//! The page's files, built into the binary. They need no key: all that they show comes from the API.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// No script runs but these files, so markup in a user's text could do nothing even if it were parsed.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

macro_rules! files {
    ($($name:literal)*) => { &[$((concat!("/page/", $name), include_str!($name))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "icon.svg" "style.css" "main.js" "address.js" "api.js" "dom.js" "live.js" "paging.js" "names.js" "words.js"
    "answer.js" "approval.js" "conversation.js" "correction.js" "job.js" "queue.js" "teaching.js" "charts.js" "map.js"
    "views/jobs.js" "views/job-details.js" "views/disagreements.js" "views/requests.js" "views/inbox.js"
    "views/methods.js" "views/chat.js" "views/memory.js" "views/spaces.js" "views/mind.js"
};

fn content_type(path: &str) -> &'static str {
    match path.rsplit_once('.').map(|(_, extension)| extension) {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        _ => "text/html; charset=utf-8",
    }
}

const PAGE: &str = "/";
const DESCRIPTION: &str = "/openapi.json";

pub fn has(path: &str) -> bool {
    [PAGE, DESCRIPTION].contains(&path) || FILES.iter().any(|(own, _)| *own == path)
}

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let others = [(PAGE, include_str!("index.html")), (DESCRIPTION, super::owner::DESCRIPTION.as_str())];
    FILES.iter().chain(&others).fold(Router::new(), |router, &(path, body)| {
        let headers = [
            (header::CONTENT_TYPE, content_type(path)),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(path, get(move || std::future::ready((headers.clone(), body))))
    })
}
