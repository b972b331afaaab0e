//! The actors' events on standard error, for `-v`, `-vv` and `RUST_LOG`.

use std::io::{self, IsTerminal};

use tracing::Subscriber;
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::{EnvFilter, Layer, fmt};

/// The layer that was asked for. With none, no subscriber is installed and tracing costs nothing.
pub(crate) fn layer<S: Subscriber + for<'a> LookupSpan<'a>>(
    verbosity: u8,
) -> Option<impl Layer<S>> {
    let directives = match verbosity {
        0 => std::env::var("RUST_LOG").ok()?,
        1 => "sudonet=debug".to_owned(),
        _ => "sudonet=trace".to_owned(),
    };
    let in_colour = io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let lines = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(in_colour)
        .without_time()
        .log_internal_errors(false);
    Some(lines.with_filter(EnvFilter::new(directives)))
}
