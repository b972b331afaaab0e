//! Answers a question: walks until it is answered, drops the needless steps, and words the rest.

use sudonet_grid::{Contradiction, Problem, Question};

use crate::board::Board;
use crate::error::Error;
use crate::prune::{Pruner, Singles};
use crate::tell::Path;
use crate::walk::{Coach, Next, Walk};

const NO_ROOM: &str = "Nested nets were left out where they would need over 400 MB; \
                       `--rules all,nested-nets` allows 2 GB.";

impl Coach<'_> {
    /// The checked steps that answer a question.
    pub fn path(self, problem: &Problem, question: Question) -> Result<Path, Error> {
        let deadline = self.deadline;
        let start = Board::new(problem);
        let mut walk = Walk::new(self, problem, start.clone())?;
        if let Question::Candidate(candidate) = question
            && let Some(step) = walk.in_one_step(candidate)
        {
            return Path::tell(problem, question, &[step], None, false);
        }

        let mut stop = None;
        while stop.is_none() && !walk.board.is_over() && !is_answered(question, &start, &walk.board)
        {
            match walk.next()? {
                Next::Step(step) => walk.take(step)?,
                Next::Stop(reason) => stop = Some(reason),
            }
        }
        let is_ambiguous = walk.is_ambiguous();
        let end = walk.board;
        let mut steps = walk.steps;

        // A board notices an empty group by itself, but not a constraint with no path.
        let breaks_same_constraint = |board: &Board<'_>| match end.broken {
            Some(Contradiction::Broken(constraint)) => board.is_dead_end(constraint),
            _ => false,
        };
        // A shorter path must get as far as the walk did, in whatever was asked about.
        let is_done = |board: &Board<'_>| match question {
            _ if end.broken.is_some() => board.broken.is_some() || breaks_same_constraint(board),
            Question::Group(group) => {
                board.open_in(group).count() == end.open_in(group).count()
                    && (stop.is_some() || is_answered(question, &start, board))
            }
            Question::Candidate(_) if stop.is_none() => is_answered(question, &start, board),
            _ => board.open_count == end.open_count,
        };
        if question != Question::Hint {
            steps = Pruner::new(Singles::Automatic, &is_done).prune(&start, steps, deadline);
            // A path to a whole solution needs every single. Any other needs only some of them.
            if question != Question::Whole || end.broken.is_some() {
                steps = Pruner::new(Singles::OnlyListed, &is_done).prune(&start, steps, deadline);
            }
        }

        let mut path = Path::tell(problem, question, &steps, stop, is_ambiguous)?;
        if walk.lacked_room {
            path.ending.insert(0, NO_ROOM.to_owned());
        }
        Ok(path)
    }
}

/// Whether the board shows what was asked. The whole puzzle is answered only when it is over.
fn is_answered(question: Question, start: &Board<'_>, board: &Board<'_>) -> bool {
    match question {
        Question::Whole => false,
        Question::Group(group) => board.open_in(group).next().is_none(),
        Question::Candidate(candidate) => !board.is_open(candidate),
        Question::Hint => start.open().any(|candidate| !board.is_open(candidate)),
    }
}
