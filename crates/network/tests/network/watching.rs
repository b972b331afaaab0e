//! What a `tracing` subscriber hears of a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sudonet_network::Network;
use tokio::runtime::Builder;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use crate::fixtures::{EASY, cover, puzzle};

struct Counter(Arc<AtomicU64>);

impl<S: tracing::Subscriber> Layer<S> for Counter {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        let fields = ["id", "from", "to", "value", "causes", "heeded"];
        assert!(
            fields
                .iter()
                .all(|name| event.metadata().fields().field(name).is_some())
        );
        self.0.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_scoped_subscriber_hears_every_worker_for_just_its_run() {
    let runtime = Builder::new_multi_thread()
        .worker_threads(2)
        .build()
        .unwrap();
    let mut network = runtime.block_on(async { Network::spawn(cover()).unwrap() });
    let seeds = puzzle(EASY).seeds();
    let events = Arc::default();
    let subscriber = tracing_subscriber::registry().with(Counter(Arc::clone(&events)));
    runtime.block_on(network.solve(&seeds)).unwrap();
    tracing::subscriber::with_default(subscriber, || {
        runtime.block_on(network.solve(&seeds)).unwrap()
    });
    runtime.block_on(network.solve(&seeds)).unwrap();
    assert_eq!(events.load(Relaxed), network.stats().messages());
}
