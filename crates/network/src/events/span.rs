//! A span that takes its subscriber, and the caller's spans, with it.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;

use tracing::{Dispatch, Id, Span, dispatcher};
use tracing_subscriber::registry::{LookupSpan, Registry};

/// A span that is entered, and closed, only under the subscriber that made it.
///
/// When a span closes, `tracing_subscriber`'s registry releases its parent through whichever
/// subscriber is current, and panics if that is not the one that made it. This can happen here: a
/// network or an aborted task can outlive a scoped subscriber, or run on a thread that does not
/// have it.
#[derive(Clone, Debug)]
pub struct OwnedSpan {
    span: Span,
    /// The spans to enter, outermost first. A filter such as `[experiment]=trace` looks at those
    /// that the thread has entered, and not at an event's parents.
    scope: Option<Arc<[Id]>>,
}

impl OwnedSpan {
    /// Takes over a span.
    pub fn new(span: Span) -> Self {
        let scope = span.with_subscriber(|(id, subscriber)| spans_to_enter(id, subscriber));
        Self { span, scope }
    }

    /// The span, to be a parent. Do not clone or enter it.
    pub fn get(&self) -> &Span {
        &self.span
    }

    /// Calls `work` inside the span, and those around it.
    pub fn in_scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(subscriber) = self.subscriber() else {
            return work();
        };
        let Some(scope) = &self.scope else {
            return work();
        };
        dispatcher::with_default(&subscriber, || {
            let _entered = Entered::new(&subscriber, scope);
            work()
        })
    }

    /// Awaits `future` inside the span, and those around it.
    pub async fn around<F: Future>(&self, future: F) -> F::Output {
        let mut future = pin!(future);
        poll_fn(|context| self.in_scope(|| future.as_mut().poll(context))).await
    }

    fn subscriber(&self) -> Option<Dispatch> {
        self.span
            .with_subscriber(|(_, subscriber)| subscriber.clone())
    }
}

impl Drop for OwnedSpan {
    fn drop(&mut self) {
        if let Some(subscriber) = self.subscriber() {
            dispatcher::with_default(&subscriber, || self.span = Span::none());
        }
    }
}

/// A span, its parent, and those of the caller's own spans that are further out; outermost first.
fn spans_to_enter(id: &Id, subscriber: &Dispatch) -> Arc<[Id]> {
    let mut scope = vec![id.clone()];
    if let Some(registry) = subscriber.downcast_ref::<Registry>()
        && let Some(span) = registry.span(id)
    {
        for (depth, outer) in span.scope().enumerate().skip(1) {
            // A search may be hundreds of branches deep, and one is enough for a filter to match.
            let is_parent = depth == 1;
            let is_ours = outer.metadata().target().starts_with("sudonet::");
            if is_parent || !is_ours {
                scope.push(outer.id());
            }
        }
    }
    scope.reverse();
    scope.into()
}

/// Spans that have been entered. Dropping this exits them, even in a panic.
struct Entered<'a> {
    subscriber: &'a Dispatch,
    spans: &'a [Id],
}

impl<'a> Entered<'a> {
    fn new(subscriber: &'a Dispatch, spans: &'a [Id]) -> Self {
        for span in spans {
            subscriber.enter(span);
        }
        Self { subscriber, spans }
    }
}

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        for span in self.spans.iter().rev() {
            self.subscriber.exit(span);
        }
    }
}
