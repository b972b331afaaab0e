//! Other programs' notations, which are refused by name.

use std::sync::LazyLock;

use regex::{RegexSet, regex};

use crate::read::puzzle::fault::Fault;

struct Notation {
    /// A pattern that finds it in a word of a line, or in the root tag of XML.
    signature: &'static str,
    what: &'static str,
    /// How to get a puzzle that sudonet reads.
    advice: &'static str,
}

const CELLS_OR_FPUZZLES: &str = "export the clues as a line of cells or, for a variant, set it \
                                 in f-puzzles and export its link";

const NOTATIONS: &[Notation] = &[
    Notation {
        signature: r"(?i)penpa[!-~]*[#?&]p=",
        what: "a Penpa link, which holds drawings and not rules",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: "(?:sudokupad|crackingthecryptic)[!-~]*[/=](?:scl|ctc)[!-~]{20}\
                    |^(?:scl|ctc)N4",
        what: "SudokuPad's own format, which holds drawings and not rules",
        advice: "export an f-puzzles link from the editor that it was set in",
    },
    Notation {
        signature: r"(?i)sudokumaker\.app/?\?puzzle=",
        what: "a SudokuMaker link",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: r"SCv[0-9]+_[0-9]+_[0-9a-z]|sudoku\.coach/[a-z]{2}/s/",
        what: "a code of sudoku.coach",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: r"(?i)lisudoku[!-~]*[?&]import=",
        what: "a lisudoku link",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: r"(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?",
        what: "a puzz.link address",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: r"(?:^|bd=)[A-Z]9B[0-9a-z]{40}",
        what: "SudokuWiki's packed board",
        advice: "export the clues as a line of 81 cells",
    },
    Notation {
        signature: r"(?i)sudokuwiki\.org/killer[!-~]*bd=",
        what: "SudokuWiki's link for a killer",
        advice: "set its cages in f-puzzles and export that link, or give a killer string",
    },
    Notation {
        signature: r"SumoCueV1=",
        what: "SumoCue's notation",
        advice: "give a jigsaw's clues and its map of regions, or a killer string for a killer",
    },
    Notation {
        signature: "^(?:\\.[A-Za-z]*)+~R[0-9]+C[0-9]+[!-~]*[_~]|^\\.[A-Z][a-z][A-Za-z]+[.~]\
                    |Interactive-Sudoku-Solver/?\\?q=",
        what: "the notation of Interactive Sudoku Solver",
        advice: CELLS_OR_FPUZZLES,
    },
    Notation {
        signature: r"^[0-9A-Za-z<>^]*(?:[0-9A-Z<][<^][0-9A-Za-z<>^]*){8}\^[0-9A-Za-z<>^]*$",
        what: "a killer whose cages are written with arrows",
        advice: "export it as a killer string, which starts with 3x3::k:",
    },
    Notation {
        signature: r"^SAVEFILE:[0-9]+:Simon",
        what: "a game saved by Solo",
        advice: "load it there, and copy the game id from Game, Specific",
    },
    Notation {
        signature: r"^<ksudoku$",
        what: "a game saved by KSudoku",
        advice: "type its clues as a line of cells",
    },
];

/// The fault of a word that is in another program's notation.
pub(crate) fn in_word(word: &str) -> Option<Fault> {
    static SIGNATURES: LazyLock<RegexSet> = LazyLock::new(|| {
        let patterns = NOTATIONS
            .iter()
            .map(|row| format!("(?-u){}", row.signature));
        RegexSet::new(patterns).expect("the signatures are valid patterns")
    });
    // Most words are short or are cells, and need not wait for the patterns to be built.
    if word.len() < 8 || !word.contains(|symbol: char| symbol.is_ascii_alphabetic()) {
        return None;
    }
    let row = SIGNATURES.matches(word).into_iter().next()?;
    let Notation { what, advice, .. } = NOTATIONS[row];
    Some(Fault::new(format!(
        "this is {what}; sudonet does not read it, so {advice}"
    )))
}

/// The word of a line that is in another program's notation, and its fault.
pub(crate) fn in_line(line: &str) -> Option<(&str, Fault)> {
    let mut words = line.split([' ', '\t', '"']);
    words.find_map(|word| Some((word, in_word(word)?)))
}

/// Whether a line is a later one of a file that Solo saved. Its first line has been refused.
pub(crate) fn is_rest_of_save(line: &str) -> bool {
    !line.starts_with("SAVEFILE") && regex!("^[A-Z][A-Z ]{7}:[0-9]+:").is_match(line)
}
