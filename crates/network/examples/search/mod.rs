//! Depth-first search on one warm network, for the examples whose covers stall.

use sudonet_network::grid::{Cover, Marks, Outcome};
use sudonet_network::{Error, Group, Network};

/// Up to `limit` solutions. Each guess is that the first open candidate is true, or false.
pub(crate) async fn solutions<G: Group>(
    network: &mut Network<G>,
    cover: &Cover,
    limit: usize,
) -> Result<Vec<Marks>, Error> {
    let (mut found, mut untried) = (Vec::new(), vec![Marks::open(cover)]);
    while let Some(seeds) = untried.pop().filter(|_| found.len() < limit) {
        match network.solve(&seeds).await? {
            Outcome::Solved(marks) => found.push(marks),
            Outcome::Stalled(marks) => {
                let Some((open, _)) = marks.beliefs().find(|(_, belief)| belief.is_none()) else { continue };
                untried.extend([false, true].map(|truth| {
                    let mut guess = marks.clone();
                    guess.set(open, truth);
                    guess
                }));
            }
            Outcome::Unsolvable(_) => {}
        }
    }
    Ok(found)
}
