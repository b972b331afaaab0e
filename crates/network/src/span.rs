//! A span that takes its subscriber with it.

use std::future::poll_fn;
use std::pin::pin;

use tracing::{Dispatch, Span, dispatcher};

/// A span that is entered, and closed, only under the subscriber that made it.
///
/// A registry releases a span's parent through whichever subscriber is current, and panics if that
/// is another. A network or an aborted task can outlive a scoped subscriber's scope, or be on
/// another worker.
#[derive(Clone, Debug)]
pub struct OwnedSpan(Span);

impl OwnedSpan {
    /// Takes over a span.
    pub fn new(span: Span) -> Self {
        Self(span)
    }

    /// The span, to be a parent. Do not clone or enter it.
    pub fn get(&self) -> &Span {
        &self.0
    }

    /// Calls `work` under the span's subscriber.
    pub fn with_subscriber<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.subscriber() {
            Some(subscriber) => dispatcher::with_default(&subscriber, work),
            None => work(),
        }
    }

    /// Awaits `future` inside the span.
    pub async fn around<F: Future>(&self, future: F) -> F::Output {
        let mut future = pin!(future);
        poll_fn(|context| self.with_subscriber(|| self.0.in_scope(|| future.as_mut().poll(context)))).await
    }

    fn subscriber(&self) -> Option<Dispatch> {
        self.0.with_subscriber(|(_, subscriber)| subscriber.clone())
    }
}

impl Drop for OwnedSpan {
    fn drop(&mut self) {
        if let Some(subscriber) = self.subscriber() {
            dispatcher::with_default(&subscriber, || self.0 = Span::none());
        }
    }
}
