use super::{Crowding, Figure, Margin, Palette, Shown, Wall};
use crate::{Constraint, Shape, Variant, View};

fn figure(constraints: impl IntoIterator<Item = Constraint>) -> Figure {
    let shape = Shape::with_side(4).unwrap();
    Variant::new(shape, constraints).unwrap().figure()
}

fn notes(figure: &Figure, shown: Shown) -> Vec<String> {
    let notes = figure.notes(shown);
    notes.into_iter().map(|note| note.text).collect()
}

#[test]
fn walls_part_regions_and_cages() {
    let figure = figure([Constraint::Cage(vec![2, 1], Some(5))]);
    assert_eq!(figure.wall(None, None), Wall::Open);
    assert_eq!(figure.wall(None, Some(0)), Wall::Frame);
    assert_eq!(figure.wall(Some(0), Some(4)), Wall::Open);
    assert_eq!(figure.wall(Some(0), Some(1)), Wall::Cage);
    assert_eq!(figure.wall(Some(1), Some(2)), Wall::Crossed);
    assert_eq!(figure.wall(Some(5), Some(6)), Wall::Region);
    assert_eq!(figure.cage_label(1), Some("5"));
    assert_eq!(figure.cage_label(2), None);
}

#[test]
fn words_tell_whatever_a_picture_leaves_out() {
    let rows = (0..4).map(|row| (4 * row..4 * row + 4).collect());
    let figure = figure([
        Constraint::AntiKing,
        Constraint::Whisper(vec![8, 9], 3),
        Constraint::WhiteDot([3, 4], 1),
        Constraint::Odd(0),
        Constraint::Odd(5),
        Constraint::Cage(vec![0, 1], Some(3)),
        Constraint::Cage(vec![1, 2], None),
        Constraint::Regions(rows.collect()),
    ]);
    // No drawing shows a king's move, an unusual gap, or a dot between cells that do not touch.
    let mut expected = vec![
        "Anti-king: cells that touch differ",
        "Whispers of at least 3: r3c1-r3c2",
        "White dots: r1c4-r2c1",
    ];
    assert_eq!(notes(&figure, Shown::Everything), expected);

    expected.extend(["Odd: r1c1, r2c2", "Cages: r1c2-r1c3"]);
    assert_eq!(notes(&figure, Shown::Cages), expected);

    expected[4] = "Cages: r1c1+r1c2=3, r1c2-r1c3";
    assert_eq!(notes(&figure, Shown::Regions), expected);

    expected.push("Jigsaw regions take the place of the boxes");
    assert_eq!(notes(&figure, Shown::Nothing), expected);
}

#[test]
fn signs_on_one_edge_stand_side_by_side() {
    let signs = [Constraint::WhiteDot([1, 0], 1), Constraint::V([0, 1])];
    let picture = figure(signs).picture(Palette::Print);
    assert_eq!(picture.crowding, Crowding::Edges);
    let markup: Vec<String> = picture.above.iter().map(ToString::to_string).collect();
    assert!(markup[0].starts_with(r#"<circle cx="100" cy="37.5" data-kind="kropki""#));
    assert!(markup[1].starts_with(r#"<circle cx="100" cy="62.5" data-kind="xv""#));
    assert!(markup[2].ends_with(r#"x="100" y="62.5">V</text>"#));
}

#[test]
fn a_narrow_line_lies_over_a_broad_one() {
    let lines = [
        Constraint::Palindrome(vec![0, 1, 6]),
        Constraint::Thermometer(vec![0, 1]),
    ];
    let picture = figure(lines).picture(Palette::Screen);
    let topmost = picture.beneath.last().unwrap().to_string();
    assert!(topmost.starts_with(r#"<path d="M50 50L150 50L250 150" data-kind="palindrome""#));
}

#[test]
fn a_constraint_with_no_cells_draws_no_label_or_dot() {
    let picture = figure([
        Constraint::Thermometer(Vec::new()),
        Constraint::Whisper(Vec::new(), 2),
        Constraint::ExtraRegion(Vec::new()),
        Constraint::Regions(Vec::new()),
    ])
    .picture(Palette::Screen);
    assert_eq!(picture.frame, "M400 0L400 400L0 400L0 0z");
    assert_eq!(picture.walls, "");
    for node in picture.beneath {
        assert!(node.to_string().starts_with(r#"<path d="""#));
    }
}

#[test]
fn clues_at_one_place_stand_behind_each_other_and_the_notes_tell_them_apart() {
    let figure = figure([
        Constraint::Sandwich(View::FromTop(1), 5),
        Constraint::Skyscraper(View::FromLeft(3), 2),
        Constraint::XSum(View::FromTop(1), 7),
        Constraint::LittleKiller(vec![2, 7], 4),
        Constraint::Sandwich(View::FromTop(2), 0),
    ]);
    assert_eq!(figure.outside(0, 2), ["4↘", "5", "[7]"]);
    assert_eq!(figure.outside(4, 0), ["(2)"]);
    assert!(figure.outside(5, 2).is_empty());
    let keys = [
        "Sandwich sums: the plain numbers outside the grid",
        "Skyscrapers: the (round) numbers outside the grid",
        "X-sums: the [square] numbers outside the grid",
        "Little killers: the numbers with arrows outside the grid",
    ];
    assert_eq!(notes(&figure, Shown::Margin), keys);
    // With no margin, each is told with its place.
    assert!(notes(&figure, Shown::Cages)[0].contains("0 in column 3"));

    let margin = Margin {
        top: 198.0,
        left: 66.0,
        ..Margin::default()
    };
    assert_eq!(figure.picture(Palette::Print).margin, margin);
}

#[test]
fn a_circle_takes_its_corner_from_a_label_and_a_second_is_left_to_words() {
    let figure = figure([
        Constraint::Cage(vec![5, 6], Some(5)),
        Constraint::Quadruple(vec![0, 1, 4, 5], vec![1, 2, 3]),
        Constraint::Quadruple(vec![0, 1, 4, 5], vec![4]),
    ]);
    let picture = figure.picture(Palette::Print);
    let markup: Vec<String> = picture.above.iter().map(ToString::to_string).collect();
    assert!(markup[1].ends_with(r#"x="129" y="114">5</text>"#));
    assert!(markup[2].starts_with(r#"<circle cx="100" cy="100""#));
    assert!(markup[3].ends_with(r#"x="100" y="91">1 2</text>"#));
    assert!(markup[4].ends_with(r#"x="100" y="109">3</text>"#));
    assert_eq!(
        notes(&figure, Shown::Everything),
        ["Quadruples: r1c1-r1c2-r2c1-r2c2=4"]
    );
}

#[test]
fn a_note_on_a_line_has_its_colour() {
    let rules = [Constraint::AntiKing, Constraint::Renban(vec![0, 1])];
    let picture = figure(rules).picture(Palette::Screen);
    assert_eq!(picture.notes[0].colour, None);
    let colour = picture.notes[1].colour.as_ref().unwrap();
    assert!(picture.beneath[0].to_string().contains(colour));
}
