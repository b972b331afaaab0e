//! A span that takes its subscriber, and the caller's spans, with it.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;

use tracing::{Dispatch, Id, Span, dispatcher};
use tracing_subscriber::registry::{LookupSpan, Registry};

/// A span that is entered, and closed, only under the subscriber that made it.
///
/// A registry releases a span's parent through whichever subscriber is current, and panics if that
/// is another. A network or an aborted task can outlive a scoped subscriber's scope, or be on
/// another worker.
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
        let scope = span.with_subscriber(|(id, subscriber)| {
            let outer = subscriber
                .downcast_ref::<Registry>()
                .and_then(|registry| registry.span(id));
            // One branch is enough for a filter to match, and a search may be hundreds deep.
            let outer = outer
                .iter()
                .flat_map(|span| span.scope())
                .enumerate()
                .skip(1);
            let outer = outer.filter(|(depth, span)| {
                *depth == 1 || !span.metadata().target().starts_with("sudonet::")
            });
            let mut scope: Vec<Id> = [id.clone()]
                .into_iter()
                .chain(outer.map(|(_, span)| span.id()))
                .collect();
            scope.reverse();
            scope.into()
        });
        Self { span, scope }
    }

    /// The span, to be a parent. Do not clone or enter it.
    pub fn get(&self) -> &Span {
        &self.span
    }

    /// Calls `work` inside the span, and those around it.
    pub fn in_scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let (Some(subscriber), Some(scope)) = (self.subscriber(), &self.scope) else {
            return work();
        };
        dispatcher::with_default(&subscriber, || {
            scope.iter().for_each(|span| subscriber.enter(span));
            let _entered = Entered(&subscriber, scope);
            work()
        })
    }

    /// Awaits `future` inside them.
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

struct Entered<'a>(&'a Dispatch, &'a [Id]);

impl Drop for Entered<'_> {
    fn drop(&mut self) {
        self.1.iter().rev().for_each(|span| self.0.exit(span));
    }
}
