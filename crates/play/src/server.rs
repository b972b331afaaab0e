//! What each address answers, and who may ask. Nothing here reads a file.

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use parking_lot::Mutex;
use serde::Deserialize;
use sudonet_experiments::Experiment;
use tokio::net::TcpListener;

use crate::error::Error;
use crate::job::{Job, Jobs, Written};
use crate::runs::{Run, Runs};
use crate::settings::{MOST_TEXT_BYTES, Settings};
use crate::wording::refusal;

const USUAL_PORT: u16 = 7290;

const MOST_REQUEST_BYTES: usize = 2 * MOST_TEXT_BYTES;

const RUN_IS_GONE: &str = r#"<!DOCTYPE html><html lang="en"><title>sudonet</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<p>This server does not hold that run. It keeps only its latest ones.
<a href="/">Start again</a>."#;

/// A server for this machine only, which holds its port and its first run.
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

/// What the handlers share.
struct Site {
    port: u16,
    jobs: Jobs,
    first: Arc<Run>,
    later: Mutex<Runs>,
}

type Shared = State<Arc<Site>>;

#[derive(Deserialize)]
struct HintRequest {
    settings: Settings,
    progress: String,
    level: u8,
}

#[derive(Deserialize)]
struct ExperimentRequest {
    settings: Settings,
    name: Experiment,
}

impl Server {
    /// Takes a port, and traces the first puzzle with `program`, which is the `sudonet` binary.
    ///
    /// Port 0 is any that is free. With no port it takes 7290, or any if that is busy.
    pub async fn start(
        program: PathBuf,
        settings: Settings,
        port: Option<u16>,
    ) -> Result<Self, Error> {
        let listener = match listen(port.unwrap_or(USUAL_PORT)).await {
            Err(Error::PortInUse(_)) if port.is_none() => listen(0).await?,
            listening => listening?,
        };
        let jobs = Jobs::new(program);
        let written = jobs.run(Job::Trace, &settings).await?;
        let first = Arc::new(Run::new(settings, written));
        let site = Arc::new(Site {
            port: listener.local_addr()?.port(),
            jobs,
            later: Mutex::new(Runs::beside(&first)),
            first,
        });
        Ok(Self { listener, site })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        self.site.url()
    }

    /// Answers requests for ever. Dropping the runtime ends any jobs that are still running.
    pub async fn serve(self) -> Result<(), Error> {
        // A handler is dropped when its page goes away, and that ends its job.
        let routes = Router::new()
            .route("/", get(first_page))
            .route("/run/{id}", get(page))
            .route("/run/{id}/saved", get(saved_page))
            .route("/run", post(run))
            .route("/read", post(read))
            .route("/generate", post(generate))
            .route("/hint", post(hint))
            .route("/analyse", post(analyse))
            .route("/experiment", post(experiment))
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(
                Arc::clone(&self.site),
                refuse_other_sites,
            ))
            .with_state(self.site);
        Ok(axum::serve(self.listener, routes).await?)
    }
}

async fn listen(port: u16) -> Result<TcpListener, Error> {
    match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
        Ok(listener) => Ok(listener),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(Error::PortInUse(port)),
        Err(error) => Err(Error::Listen(port, error)),
    }
}

impl Site {
    fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    fn find(&self, id: &str) -> Option<Arc<Run>> {
        if self.first.id == id {
            return Some(Arc::clone(&self.first));
        }
        self.later.lock().find(id)
    }

    /// A page of another site gives itself away by its `Origin`, or by its `Host` if that site has
    /// pointed its own name at this machine.
    fn is_from_own_page(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(header::HOST);
        let origin = headers.get(header::ORIGIN);
        host.is_some_and(|host| self.is_named_by(host, ""))
            && origin.is_none_or(|origin| self.is_named_by(origin, "http://"))
    }

    fn is_named_by(&self, value: &HeaderValue, scheme: &str) -> bool {
        let text = value.to_str().unwrap_or_default();
        let Some(host) = text.strip_prefix(scheme) else {
            return false;
        };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    async fn written_by(&self, job: Job<'_>, settings: &Settings) -> Result<Written, Refusal> {
        let written = self.jobs.run(job, settings).await;
        written.map_err(|error| Refusal {
            status: status_of(&error),
            words: refusal(&error, settings),
        })
    }

    /// Runs a job whose result is one line.
    async fn line_from(&self, job: Job<'_>, settings: &Settings) -> Result<String, Refusal> {
        let written = self.written_by(job, settings).await?;
        Ok(written.output.lines().next().unwrap_or_default().to_owned())
    }
}

/// An error, as words that the workbench shows to the visitor.
struct Refusal {
    status: StatusCode,
    words: String,
}

/// Tells the page whether the fault is in what it sent, or whether to ask again later.
fn status_of(error: &Error) -> StatusCode {
    match error {
        Error::Busy | Error::Io(_) => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self {
            status: status_of(&error),
            words: error.to_string(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.words).into_response()
    }
}

async fn refuse_other_sites(site: Shared, request: Request, next: Next) -> Response {
    if !site.is_from_own_page(request.headers()) {
        let words = format!("sudonet answers only its own page, at {}", site.url());
        return (StatusCode::FORBIDDEN, words).into_response();
    }
    let safeguards = [
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (safeguards, next.run(request).await).into_response()
}

async fn first_page(site: Shared) -> Html<String> {
    Html(site.first.served_page())
}

async fn page(site: Shared, Path(id): Path<String>) -> Response {
    match site.find(&id) {
        Some(run) => Html(run.served_page()).into_response(),
        None => run_is_gone(),
    }
}

async fn saved_page(site: Shared, Path(id): Path<String>) -> Response {
    let Some(run) = site.find(&id) else {
        return run_is_gone();
    };
    // A name here would overrule the one that the page's link gives, after the puzzle.
    let as_file = [(header::CONTENT_DISPOSITION, "attachment")];
    (as_file, Html(run.saved_page().to_owned())).into_response()
}

fn run_is_gone() -> Response {
    (StatusCode::NOT_FOUND, Html(RUN_IS_GONE)).into_response()
}

/// Answers with the new run's address.
async fn run(site: Shared, Json(settings): Json<Settings>) -> Result<String, Refusal> {
    let written = site.written_by(Job::Trace, &settings).await?;
    let run = Run::new(settings, written);
    let address = format!("/run/{}", run.id);
    site.later.lock().keep(run)?;
    Ok(address)
}

async fn read(site: Shared, Json(settings): Json<Settings>) -> Result<String, Refusal> {
    site.line_from(Job::Read, &settings).await
}

async fn generate(site: Shared, Json(settings): Json<Settings>) -> Result<String, Refusal> {
    site.line_from(Job::Generate, &settings).await
}

async fn analyse(site: Shared, Json(settings): Json<Settings>) -> Result<String, Refusal> {
    site.line_from(Job::Analyse, &settings).await
}

async fn experiment(
    site: Shared,
    Json(request): Json<ExperimentRequest>,
) -> Result<String, Refusal> {
    let job = Job::Experiment(request.name);
    site.line_from(job, &request.settings).await
}

async fn hint(site: Shared, Json(request): Json<HintRequest>) -> Result<String, Refusal> {
    let job = Job::Hint {
        progress: &request.progress,
        level: request.level,
    };
    site.line_from(job, &request.settings).await
}
