//! Each box lives on a host of its own, in `turmoil`'s simulated network. One link is cut, so the
//! solve stalls. Then the link is mended, and the solve goes on from where it stood.
//!
//! A cut link loses packets. So each host repeats what its peer has not confirmed, and skips what
//! it has heard before: a group that heard one `false` twice would miscount.
#![expect(clippy::print_stdout, reason = "an experiment prints its finding")]

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudonet_grid::{Cover, Grid, Outcome, Puzzle, Shape};
use sudonet_network::{Actor, Address, Message, Runner};
use turmoil::net::UdpSocket;

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const HOSTS: [&str; 9] = [
    "box1", "box2", "box3", "box4", "box5", "box6", "box7", "box8", "box9",
];
const PORT: u16 = 7290;

/// Each host touches only its own actors. They share one list so that `main` can look on.
type Actors = Rc<RefCell<Vec<Actor>>>;

#[derive(Serialize, Deserialize)]
struct Packet {
    sender: usize,
    /// How many of the receiver's messages the sender has heard.
    heard: usize,
    /// How many messages came before these.
    earlier: usize,
    messages: Vec<Message>,
}

/// What a host knows about its link to one peer.
#[derive(Default)]
struct Link {
    /// Every message that it has ever had for the peer.
    sent: Vec<Message>,
    /// How many of those the peer is known to have heard.
    confirmed: usize,
    /// How many of the peer's messages it has heard.
    heard: usize,
}

/// A candidate lives in its box, and a group where its first candidate does.
fn host_of(address: Address, cover: &Cover) -> usize {
    let Address::Candidate(candidate) = address else {
        return host_of(address.neighbours(cover)[0], cover);
    };
    let (cell, _digit) = Shape::CLASSIC.locate(candidate);
    let [_row, _column, box_number] = Shape::CLASSIC.houses_of(cell);
    box_number
}

async fn host(me: usize, cover: Cover, actors: Actors, mut mail: Vec<Message>) -> turmoil::Result {
    let socket = UdpSocket::bind(("0.0.0.0", PORT)).await?;
    let mut links: [Link; 9] = Default::default();
    let mut buffer = vec![0; 1 << 16];
    loop {
        // Take in what the peers have sent, except for what was heard before.
        while let Ok((length, _)) = socket.try_recv_from(&mut buffer) {
            let packet: Packet = serde_json::from_slice(&buffer[..length])?;
            let link = &mut links[packet.sender];
            let news = packet
                .messages
                .into_iter()
                .skip(link.heard - packet.earlier);
            link.heard += news.len();
            link.confirmed = link.confirmed.max(packet.heard);
            mail.extend(news);
        }
        // Deliver the mail for this host's actors, and queue the rest.
        while let Some(message) = mail.pop() {
            let receiver = message.to();
            let home = host_of(receiver, &cover);
            if home == me {
                let actor = &mut actors.borrow_mut()[receiver.index(&cover)];
                mail.extend(actor.handle(&message));
            } else {
                links[home].sent.push(message);
            }
        }
        // Send each peer everything that it has not confirmed.
        for (link, peer) in links.iter().zip(HOSTS) {
            let packet = Packet {
                sender: me,
                heard: link.heard,
                earlier: link.confirmed,
                messages: link.sent[link.confirmed..].to_vec(),
            };
            socket
                .send_to(&serde_json::to_vec(&packet)?, (peer, PORT))
                .await?;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

fn main() -> turmoil::Result {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let cover = puzzle.cover();
    let mut runner = Runner::new(&cover);
    let actors = Rc::new(RefCell::new(runner.actors()));
    let clues = runner.seed(&puzzle.seeds())?;

    let mut network = turmoil::Builder::new().rng_seed(1).build();
    for (me, name) in HOSTS.into_iter().enumerate() {
        let mut own_clues = clues.clone();
        own_clues.retain(|clue| host_of(clue.to(), &cover) == me);
        let cover = cover.clone();
        let actors = Rc::clone(&actors);
        network.host(name, move || {
            host(me, cover.clone(), Rc::clone(&actors), own_clues.clone())
        });
    }

    let run_for_a_while =
        |network: &mut turmoil::Sim<'_>, state: &str| -> turmoil::Result<Outcome> {
            let until = network.elapsed() + Duration::from_secs(4);
            while network.elapsed() < until {
                network.step()?;
            }
            let beliefs = runner.beliefs(actors.borrow().iter());
            let live = beliefs.live().count();
            println!(
                "With the link from box 1 to box 2 {state}, {live} candidates are live after 4 s."
            );
            Ok(runner.judge(beliefs))
        };
    network.partition("box1", "box2");
    run_for_a_while(&mut network, "cut")?;
    network.repair("box1", "box2");
    let Outcome::Solved(marks) = run_for_a_while(&mut network, "mended")? else {
        return Err("the mended network should finish".into());
    };
    println!("{}", Grid::from_first_marks(puzzle.shape(), &marks));
    Ok(())
}
