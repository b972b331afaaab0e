//! Broken actors and misuse, and how each is reported.

use std::convert::Infallible;

use sudonet_network::grid::{CandidateId, Cover, Marks, Shape};
use sudonet_network::{
    Address, Error, Faults, Group, Message, Network, Note, Order, Outbox, SendOnce, Simulator,
};
use tokio::runtime::Builder;

use crate::fixtures::{EASY, cover, puzzle};

#[derive(Clone)]
enum Faulty {
    Sound(SendOnce),
    Panics,
    Misaddresses,
    Babbles,
}

impl Group for Faulty {
    type Note = Infallible;

    fn mailbox(&self) -> usize {
        9
    }

    fn receive(&mut self, message: &Message, out: &mut Outbox<'_>) -> bool {
        match self {
            Self::Sound(group) => return group.receive(message, out),
            Self::Panics => panic!("on purpose"),
            Self::Misaddresses => out.tell(CandidateId::new(729), true),
            Self::Babbles => {
                for _ in 0..6 {
                    out.tell_all(false);
                }
            }
        }
        true
    }
}

async fn fault_of(faulty: Faulty) -> Error {
    let broken = cover().find_group("b2#7").unwrap();
    let group = |group| {
        if group == broken {
            faulty.clone()
        } else {
            Faulty::Sound(SendOnce::new(cover(), group))
        }
    };
    let mut network = Network::with_groups(cover(), group).unwrap();
    let fault = network.solve(&puzzle(EASY).seeds()).await.unwrap_err();
    assert_eq!(
        network.solve(&puzzle(EASY).seeds()).await.unwrap_err(),
        fault
    );
    assert_eq!(network.shutdown().await.unwrap_err(), fault);
    fault
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_panicking_actor_is_a_typed_error() {
    assert_eq!(
        fault_of(Faulty::Panics).await.to_string(),
        "b2#7 panicked: on purpose"
    );
}

#[tokio::test]
async fn mail_for_no_actor_is_its_senders_fault() {
    let message = fault_of(Faulty::Misaddresses).await.to_string();
    assert!(message.starts_with("b2#7 panicked: the cover has no Candidate"));
}

#[tokio::test]
async fn a_full_mailbox_is_a_typed_error() {
    let fault = fault_of(Faulty::Babbles).await;
    let Error::MailboxFull { actor, sender, .. } = fault else {
        panic!("{fault}");
    };
    assert!(actor.ends_with("#7"), "{actor}");
    assert_eq!(sender, "b2#7");
}

#[test]
fn misuse_is_a_typed_error() {
    assert_eq!(Network::spawn(cover()).unwrap_err(), Error::NoRuntime);
    let runtime = || Builder::new_current_thread().build().unwrap();
    let mut network = runtime().block_on(async { Network::spawn(cover()).unwrap() });
    assert_eq!(network.clue(CandidateId::new(729)), Err(Error::WrongCover));
    assert_eq!(
        network.seed(&puzzle(&".".repeat(16)).seeds()),
        Err(Error::WrongCover)
    );
    assert_eq!(
        runtime().block_on(network.solve(&puzzle(EASY).seeds())),
        Err(Error::Stopped)
    );
}

#[test]
fn a_plan_of_faults_whose_shares_are_no_probabilities_is_refused() {
    let cover = Shape::CLASSIC.cover();
    for (drop, delay, expected) in [
        (1.0, 0.0, None),
        (1.5, 0.0, Some(Error::BadFaults)),
        (-0.1, 0.0, Some(Error::BadFaults)),
        (f64::NAN, 0.0, Some(Error::BadFaults)),
        (0.6, 0.6, Some(Error::BadFaults)),
    ] {
        let mut faults = Faults::default();
        faults.drop = drop;
        faults.delay = delay;
        let mut simulator = Simulator::new(cover, Order::FirstInFirstOut);
        simulator.inject(faults);
        let refusal = simulator.solve(&Marks::open(cover)).err();
        assert_eq!(refusal, expected);
    }
}

#[test]
#[should_panic(expected = "the cover has no Candidate")]
fn a_note_for_no_actor_is_refused() {
    #[derive(Clone)]
    struct Hello;

    impl Note for Hello {
        fn describe(&self, _: &Cover) -> String {
            "hello".to_owned()
        }
    }

    #[derive(Clone)]
    struct Deaf;

    impl Group for Deaf {
        type Note = Hello;

        fn mailbox(&self) -> usize {
            1
        }

        fn receive(&mut self, _: &Message<Hello>, _: &mut Outbox<'_, Hello>) -> bool {
            false
        }
    }

    let mut simulator = Simulator::with_actors(cover(), Order::FirstInFirstOut, |_| Deaf);
    let past_the_end = Address::Candidate(CandidateId::new(729));
    simulator.seed_with_notes(vec![(past_the_end, Hello)]);
}
