//! What each address answers, and who may ask. Nothing here reads a file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::job::{Settings, Written};
use super::runs::{Run, Runs};

pub(super) const MOST_REQUEST_BYTES: usize = 2_000_000;

const SCRIPTS: [(&str, &str); 5] = [
    ("main.js", include_str!("workbench/main.js")),
    ("parts.js", include_str!("workbench/parts.js")),
    ("settings.js", include_str!("workbench/settings.js")),
    ("grid.js", include_str!("workbench/grid.js")),
    ("hint.js", include_str!("workbench/hint.js")),
];

const GONE: &str = r#"<!DOCTYPE html><html lang="en"><title>sudonet</title>
<p>This server does not hold that run. It keeps only its latest ones. <a href="/">Start again</a>."#;

pub(super) struct Server {
    port: u16,
    first: Arc<Run>,
    runs: Mutex<Runs>,
}

type Shared = State<Arc<Server>>;

#[derive(Deserialize)]
struct HintWanted {
    settings: Settings,
    progress: String,
    level: u8,
}

impl Server {
    pub(super) async fn starting_with(settings: Settings, port: u16) -> Result<Self> {
        let written = settings.trace().await?;
        let first = Arc::new(Run::new(settings, written));
        Ok(Self {
            port,
            runs: Mutex::new(Runs::beside(&first)),
            first,
        })
    }

    /// A handler is dropped when its page goes away, and that ends its job.
    pub(super) fn routes(self) -> Router {
        let server = Arc::new(self);
        Router::new()
            .route(
                "/",
                get(async |server: Shared| Html(server.first.served_page())),
            )
            .route("/run/{id}", get(page))
            .route("/run/{id}/saved", get(saved))
            .route("/workbench/{name}", get(script))
            .route("/run", post(run))
            .route(
                "/read",
                post(async |Json(settings): Json<Settings>| first_line(settings.read().await)),
            )
            .route(
                "/generate",
                post(async |Json(settings): Json<Settings>| first_line(settings.generate().await)),
            )
            .route("/hint", post(hint))
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(
                Arc::clone(&server),
                refuse_strangers,
            ))
            .with_state(server)
    }

    fn runs(&self) -> MutexGuard<'_, Runs> {
        self.runs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn find(&self, id: &str) -> Result<Arc<Run>, (StatusCode, Html<&'static str>)> {
        let first = (self.first.id == id).then(|| Arc::clone(&self.first));
        first
            .or_else(|| self.runs().find(id))
            .ok_or((StatusCode::NOT_FOUND, Html(GONE)))
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }
}

/// Another site's page gives itself away by its `Origin`, or by its `Host` if it has pointed its own name here.
async fn refuse_strangers(server: Shared, request: Request, next: Next) -> Response {
    let is_own = |value: &HeaderValue, scheme| {
        value
            .to_str()
            .ok()
            .and_then(|value| value.strip_prefix(scheme))
            .is_some_and(|host| server.is_own(host))
    };
    let (host, origin) = (
        request.headers().get(header::HOST),
        request.headers().get(header::ORIGIN),
    );
    if !host.is_some_and(|host| is_own(host, ""))
        || origin.is_some_and(|origin| !is_own(origin, "http://"))
    {
        let words = format!(
            "sudonet answers only its own page, at http://127.0.0.1:{}/",
            server.port
        );
        return (StatusCode::FORBIDDEN, words).into_response();
    }
    (
        [
            (header::X_FRAME_OPTIONS, "DENY"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ],
        next.run(request).await,
    )
        .into_response()
}

async fn page(server: Shared, Path(id): Path<String>) -> impl IntoResponse {
    server.find(&id).map(|run| Html(run.served_page()))
}

async fn saved(server: Shared, Path(id): Path<String>) -> impl IntoResponse {
    let as_file = [(
        header::CONTENT_DISPOSITION,
        r#"attachment; filename="sudonet-run.html""#,
    )];
    server
        .find(&id)
        .map(|run| (as_file, Html(run.saved_page().to_owned())))
}

async fn script(Path(name): Path<String>) -> impl IntoResponse {
    let found = SCRIPTS.into_iter().find(|&(known, _)| known == name);
    found
        .map(|(_, source)| ([(header::CONTENT_TYPE, "text/javascript")], source))
        .ok_or(StatusCode::NOT_FOUND)
}

/// Answers with the new run's address.
async fn run(
    server: Shared,
    Json(settings): Json<Settings>,
) -> Result<String, (StatusCode, String)> {
    let written = settings.trace().await.map_err(refusal)?;
    let run = Run::new(settings, written);
    let address = format!("/run/{}", run.id);
    server.runs().keep(run).map_err(refusal)?;
    Ok(address)
}

async fn hint(Json(wanted): Json<HintWanted>) -> impl IntoResponse {
    first_line(wanted.settings.hint(&wanted.progress, wanted.level).await)
}

fn first_line(written: Result<Written>) -> Result<String, (StatusCode, String)> {
    written
        .map(|written| written.output.lines().take(1).collect())
        .map_err(refusal)
}

fn refusal(error: anyhow::Error) -> (StatusCode, String) {
    (StatusCode::UNPROCESSABLE_ENTITY, error.to_string())
}
