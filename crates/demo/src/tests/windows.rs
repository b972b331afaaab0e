//! Frames in windows of every size, and stills.

use sudonet_runner::Search;

use super::{LARGE, STANDARD, Setup, assert_lacks};
use crate::frame;
use crate::ink::Palette;
use crate::scene::Kind;
use crate::surface::Size;

#[test]
fn frames_fit_every_window_and_never_cut_the_grid() {
    for setup in [
        Setup::built_in(),
        Setup::of_puzzle("12..3..2.14..32."),
        Setup::of_puzzle(&format!("{:.<256}", "1"))
            .singles()
            .search(Search::None),
    ] {
        let demo = setup.play();
        let scene = demo.pauses().nth(3).unwrap();
        for width in (0..170).step_by(7) {
            for height in (0..48).chain([90]) {
                let window = Size::new(width, height);
                let text = demo.lines_in(window, scene).concat();
                let corners = text.matches(['┏', '┓', '┗', '┛']).count();
                let is_excused = corners == 0 && !STANDARD.fits_in(window);
                assert!(corners == 4 || is_excused, "{window:?}");
            }
        }
    }
}

#[test]
fn stills_are_in_order_and_have_no_escape_codes() {
    let stills = Setup::built_in().play().stills();
    let leads = [
        "clues.",
        "Message 1",
        "Message 5",
        "Singles stall.",
        "Hidden pair:",
        "Solved.",
    ];
    assert!(leads.map(|lead| stills.find(lead).unwrap()).is_sorted());
    assert_lacks(&stills, &["\x1b"]);
}

#[test]
fn each_still_fits_a_standard_window() {
    for setup in [
        Setup::built_in(),
        Setup::built_in().faults(|faults| faults.drop = 0.2),
    ] {
        for still in setup.play().stills().split("\n\n") {
            assert!(still.lines().count() <= 24, "{still}");
            assert!(
                still.lines().all(|line| line.chars().count() < 80),
                "{still}"
            );
        }
    }
}

#[test]
fn monochrome_has_no_colour() {
    let demo = Setup::built_in().play();
    for scene in [demo.first(Kind::Clues), demo.first(Kind::Verdict)] {
        let text = |palette| frame::draw(&demo.run, scene, LARGE, palette, "").text();
        assert_lacks(&text(Palette::Monochrome), &["[38;"]);
        assert_ne!(text(Palette::Monochrome), text(Palette::Colour));
    }
}
