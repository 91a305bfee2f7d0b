//! The owner's JSON API, mostly under `/v1/mind`. The page uses it, and `/openapi.json` describes it.

mod agenda;
mod answers;
mod contexts;
mod endpoint;
mod methods;
mod openapi;
mod operating;
mod promotion;
mod query;
mod raw;
mod spaces;
mod table;

use super::App;
use axum::Router;
use std::sync::{Arc, LazyLock};

/// The OpenAPI document.
pub static DESCRIPTION: &LazyLock<String> = {
    static TEXT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", openapi::document()));
    &TEXT
};

pub fn router() -> Router<Arc<App>> {
    table::routes().into_iter().fold(Router::new(), |router, route| router.route(route.path, route.endpoint.handler))
}
