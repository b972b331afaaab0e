//! Hints for a player who writes only digits, and answers about a puzzle with several solutions.

use serde_json::{Value, json};
use sudonet_grid::{Cover, Marks, Problem, Puzzle, Shape};

use super::variants::{HARD_KILLER, killer, puzzle};
use super::{names, solution, with_digit};
use crate::harness::{first_of, pipe, run};

const SEVERAL: &str = "The puzzle has more than one solution";
/// A grid of `HARD_KILLER` that is many steps from its next digit.
const TWO_DIGITS: &str = "....................3..............6";

fn read(text: &str) -> Puzzle {
    let mut records = sudonet_formats::Reader::from_text(text, "puzzle", Shape::CLASSIC);
    records.next().unwrap().unwrap().puzzle.unwrap()
}

/// The marks that a player's digits leave.
fn marks_of(puzzle: &Puzzle, grid: &str) -> Marks {
    let mut seeds = puzzle.seeds();
    for (cell, symbol) in grid.chars().enumerate() {
        if let Some(digit) = symbol.to_digit(10) {
            seeds.set(puzzle.shape().candidate(cell, digit as u8), true);
        }
    }
    Problem::from(&puzzle.narrowed_to(&seeds)).marks_after_clues()
}

/// Whether some cell has one digit left, or some digit one place in a house.
fn has_single(cover: &Cover, marks: &Marks) -> bool {
    cover.groups().any(|group| {
        let members = cover.members(group).iter();
        let open = members.filter(|&&member| marks.belief(member).is_none());
        cover.kind(group) == sudonet_grid::GroupKind::Required && open.count() == 1
    })
}

fn is_single(step: &Value) -> bool {
    step["technique"].as_str().unwrap().ends_with("-single")
}

/// Writes in each hint's digit until the grid is full. Returns the grid and the hints.
fn follow(text: &str, flags: &str) -> (String, Vec<Value>) {
    let puzzle = read(text);
    let cover = puzzle.cover();
    let mut grid = puzzle.clues().to_string();
    let mut hints = Vec::new();
    while grid.contains('.') {
        let hint = pipe(text, &format!("hint - {grid} -f json {flags}"))
            .json()
            .remove(0);
        let mut marks = marks_of(&puzzle, &grid);
        let after = hint["after"].as_array().unwrap();
        if has_single(&cover, &marks) {
            assert!(is_single(&hint) && after.is_empty(), "{grid} {hint}");
        }
        for step in after {
            assert!(names(step, "places").is_empty(), "{hint}");
            for name in names(step, "removes") {
                let mark = cover.find_candidate(&name).unwrap();
                assert!(marks.is_live(mark), "{hint}");
                marks.set(mark, false);
            }
        }
        // The steps that are told must be enough for the last one.
        assert!(!is_single(&hint) || has_single(&cover, &marks), "{hint}");

        let placed = cover.find_candidate(&names(&hint, "places")[0]).unwrap();
        let (cell, digit) = puzzle.shape().locate(placed);
        assert_eq!(&grid[cell..=cell], ".", "{hint}");
        grid = with_digit(&grid, cell, Shape::symbol(digit));
        hints.push(hint);
    }
    (grid, hints)
}

/// The digits that singles give in a puzzle that needs more.
fn after_singles(puzzle: &str) -> String {
    let mut grid = puzzle.to_owned();
    for step in run(&format!("explain {puzzle} -f json")).json() {
        let Some(name) = names(&step, "places").pop() else {
            break;
        };
        let mark = Shape::CLASSIC.cover().find_candidate(&name).unwrap();
        let (cell, digit) = Shape::CLASSIC.locate(mark);
        grid = with_digit(&grid, cell, Shape::symbol(digit));
    }
    grid
}

#[test]
fn hints_alone_fill_a_killer_and_singles_come_first() {
    let [letters, solution] = HARD_KILLER;
    let (grid, hints) = follow(&killer(letters, solution), "");
    assert_eq!(grid, solution);
    assert!(hints.iter().any(|hint| hint["after"] != json!([])));
}

#[test]
fn hints_alone_fill_a_puzzle_that_needs_chains_or_guesses() {
    let puzzle = first_of("chains");
    let stalled = after_singles(&puzzle);
    for (flags, technique) in [("", "two-string-kite"), ("--rules locked", "guess")] {
        let (grid, hints) = follow(&stalled, flags);
        assert_eq!(grid, solution(&puzzle));
        assert!(json!(hints).to_string().contains(technique), "{flags}");
    }
}

#[test]
fn a_hint_tells_only_the_steps_that_its_digit_needs() {
    let [letters, solution] = HARD_KILLER;
    let killer = killer(letters, solution);
    let asked = format!("hint - {TWO_DIGITS}");
    let hint = &pipe(&killer, &format!("{asked} -f json")).json()[0];
    let after = hint["after"].as_array().unwrap();
    assert_eq!(hint["step"], after.len() + 1);

    // With pencil marks, each hint is one step, whether or not it leads anywhere.
    let puzzle = read(&killer);
    let mut marks = sudonet_formats::marks_line(puzzle.shape(), &marks_of(&puzzle, TWO_DIGITS));
    let mut removals = 0;
    loop {
        let step = &pipe(&killer, &format!("hint - {marks} -f json")).json()[0];
        assert_eq!(step["after"], json!([]));
        if !names(step, "places").is_empty() {
            break;
        }
        marks = pipe(&killer, &format!("hint - {marks} -f marks")).out;
        removals += 1;
    }
    assert!((1..removals).contains(&after.len()), "{removals} {hint}");

    let told = pipe(&killer, &asked).out;
    let words = told.split_whitespace().collect::<Vec<_>>().join(" ");
    for step in after.iter().chain([hint]) {
        let text = step["text"].as_str().unwrap();
        assert!(
            words.contains(&format!("{}. {text}", step["step"])),
            "{told}"
        );
    }
}

#[test]
fn a_nudge_names_the_hardest_step_and_gives_none_away() {
    let [letters, solution] = HARD_KILLER;
    let killer = killer(letters, solution);
    assert_eq!(
        pipe(&killer, &format!("hint - {TWO_DIGITS} --level 2")).out,
        "Rule of 45: look at the total of columns 1 to 3. That is the hardest of 10 steps to the \
         next digit.\n"
    );

    let puzzle = first_of("chains");
    // This grid needs locked candidates, three chains, a kite and then a single.
    let grid = "13.46.875..8.3......4.7..3......6.92.8...5....267.3.18..361..5.....546.3.653.71.9";
    let asked = format!("hint {puzzle} {grid} -f json");
    assert!(is_single(&run(&asked).json()[0]));
    let nudge = &run(&format!("{asked} --level 1")).json()[0];
    assert_eq!(nudge["technique"], "aic");
    for field in ["where", "places", "after"] {
        assert!(nudge[field].is_null(), "{nudge}");
    }
}

#[test]
fn a_nudge_says_where_a_net_starts() {
    let puzzle = first_of("nets");
    let rules = "--rules locked,quads,fish,chains --search none";
    let mut marks = run(&format!("solve {puzzle} -f marks {rules}")).out;
    // Some small nets have names of their own.
    while pipe(&marks, "hint - -f json").json()[0]["technique"] != "forcing-net" {
        marks = pipe(&marks, "hint - -f marks").out;
    }
    let told = pipe(&marks, "hint - --level 2").out;
    assert!(
        told.starts_with("Forcing net: look for one starting from r"),
        "{told}"
    );
}

#[test]
fn a_house_that_lacks_one_digit_comes_before_a_cage() {
    let grid = "83.61924714.37.56997645.318791524683528763194463891752259187436684235971317946825";
    assert_eq!(
        run(&format!("hint puzzles/killer.json {grid} -f json")).json()[0]["text"],
        "Hidden single: r1c3 is 5, the only place left for 5 in row 1."
    );
    let drawn = run(&format!("hint puzzles/killer.json {grid}")).out;
    assert!(drawn.contains("Some lone digits are marks"), "{drawn}");
}

#[test]
fn a_hint_says_that_the_puzzle_is_ambiguous_even_once_the_digits_have_settled_it() {
    let puzzle = first_of("ambiguous");
    let (full, hints) = follow(&puzzle, "");
    for hint in &hints {
        assert_eq!(hint["status"], "multiple", "{hint}");
        assert_eq!(hint["note"], format!("{SEVERAL}."), "{hint}");
    }
    for rest in ["--level 1", "--level 2", "--level 3", &full] {
        let told = run(&format!("hint {puzzle} {rest}"));
        assert_eq!(told.out.matches(SEVERAL).count(), 1, "{told:?}");
        assert_eq!(told.code, 0);
    }
    assert!(
        run(&format!("hint {puzzle} -f marks"))
            .err
            .contains(SEVERAL)
    );
    assert!(!run("hint puzzles/demo.txt").out.contains(SEVERAL));
}

#[test]
fn what_is_the_same_in_every_solution_is_called_forced() {
    let puzzle = first_of("ambiguous");
    let solutions = run(&format!("solve --all {puzzle} -f line")).out;
    let mut forced_by_guess = 0;
    // These rows have clues, singles, digits that need more, and digits that vary.
    for cell in 27..54 {
        let mut digits: Vec<&str> = solutions.lines().map(|grid| &grid[cell..=cell]).collect();
        digits.dedup();
        let is_forced = digits.len() == 1;
        let name = Shape::CLASSIC.cell_name(cell);
        for question in [name.clone(), format!("{name}#{}", digits[0])] {
            let told = run(&format!("explain {puzzle} {question} --rules singles")).out;
            assert_eq!(told.contains("this is forced"), is_forced, "{told}");
            assert_eq!(told.contains("On this way"), !is_forced, "{told}");
            assert_eq!(told.matches(SEVERAL).count(), 1, "{told}");
            if is_forced && told.contains("Guess: ") {
                assert!(told.contains(&format!("so try that {name} is")), "{told}");
                assert!(!told.contains("another"), "{told}");
                forced_by_guess += 1;
            }
        }
    }
    assert!(forced_by_guess > 0);
}

#[test]
fn a_skyscraper_clue_is_not_titled_as_the_technique() {
    let rules = json!({"skyscraper": [{"cell": "R0C1", "value": "1"}]});
    let told = pipe(&puzzle(4, &[], rules), "hint - --level 1").out;
    assert!(told.starts_with("Skyscraper clue.\n"), "{told}");
}

/// Without its marks, r1c2 could be 3.
fn puzzle_with_given_marks() -> Value {
    let given = |digit: u8| json!({"value": digit, "given": true});
    let marked = |digits: [u8; 2]| json!({"givenPencilMarks": digits});
    json!({"size": 4, "grid": [
        [given(1), marked([2, 4]), {}, given(4)],
        [marked([1, 3]), {}, given(1), {}],
        [marked([1, 2]), given(1), marked([1, 4]), {}],
        [{}, {}, {}, {}],
    ]})
}

#[test]
fn a_setters_marks_bind_the_players_digits() {
    let text = puzzle_with_given_marks().to_string();
    let hint = |grid: &str| pipe(&text, &format!("hint - {grid} -f json")).json()[0].clone();
    assert_eq!(hint("13.4..1..1......")["wrong"], json!(["r1c2"]));
    assert_eq!(hint("1324241331424231")["wrong"][0], "r1c2");
    let right = hint("12.4..1..1......");
    assert_eq!(right["wrong"], json!([]));
    assert_eq!(right["note"], Value::Null);
    assert_eq!(hint("1234341221434321")["status"], "solved");
}

#[test]
fn a_setters_marks_outlast_a_saved_game() {
    let mut board = puzzle_with_given_marks();
    board["grid"][0][2] = json!({"value": 2});
    let hint = &pipe(&board.to_string(), "hint - -f json").json()[0];
    assert_eq!(hint["wrong"], json!(["r1c3"]));
}
