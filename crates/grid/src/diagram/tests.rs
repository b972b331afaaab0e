use super::*;

/// The digits that each layer keeps, given those that are live in it.
fn kept(diagram: &Diagram, live: &[&str]) -> Option<Vec<String>> {
    let digit_of = |member: usize| {
        let first = diagram.layer(diagram.layer_of(member)).start;
        char::from(b'1' + (member - first) as u8)
    };
    let live: Vec<bool> = (0..diagram.members())
        .map(|member| live[diagram.layer_of(member)].contains(digit_of(member)))
        .collect();
    let on_path = diagram.on_path(&live)?;
    let in_layer = |layer| {
        let members = diagram.layer(layer).filter(|&member| on_path[member]);
        members.map(digit_of).collect()
    };
    Some((0..diagram.layers()).map(in_layer).collect())
}

fn sum(total: u32, places: &[usize]) -> Diagram {
    Automaton::sum(total).diagram(places, |_| 4).unwrap().1
}

/// Makes equal digits rivals, as in one row.
fn in_a_row(diagram: &Diagram) -> Diagram {
    let members = 0..diagram.members();
    let alike = |member: usize| members.clone().filter(move |other| other % 4 == member % 4);
    let rivals: Vec<Vec<usize>> = members.clone().map(|one| alike(one).collect()).collect();
    diagram.folded(&rivals).unwrap()
}

#[test]
fn a_sweep_keeps_just_the_digits_on_a_path() {
    let four = sum(4, &[0, 1]);
    assert_eq!(kept(&four, &["1234", "1234"]).unwrap(), ["123", "123"]);
    assert_eq!(kept(&four, &["1234", "14"]).unwrap(), ["3", "1"]);
    assert_eq!(kept(&four, &["12", "14"]), None);
}

#[test]
fn dead_ends_go_and_equal_nodes_merge() {
    let any = Automaton::new(0, |sum, _, digit| Some(sum + digit), |_| true);
    let (_, any) = any.diagram(&[0, 1, 2], |_| 4).unwrap();
    assert_eq!((any.nodes(), any.edges()), (4, 12));
    assert_eq!(sum(12, &[0, 1, 2]).edges(), 3);
    assert!(sum(13, &[0, 1, 2]).is_impossible());
    assert!(sum(1, &[]).is_impossible());
    assert_eq!(sum(0, &[]).on_path(&[]), Some(Vec::new()));
}

#[test]
fn a_cell_that_is_listed_twice_has_one_digit() {
    let twice = sum(7, &[5, 6, 5]);
    assert_eq!(kept(&twice, &["1234", "1234"]).unwrap(), ["23", "13"]);
}

#[test]
fn folding_makes_cells_that_see_each_other_differ() {
    let four = in_a_row(&sum(4, &[0, 1]));
    assert_eq!(kept(&four, &["1234", "1234"]).unwrap(), ["13", "13"]);
    assert!(in_a_row(&sum(5, &[0, 1, 2])).is_impossible());
}

#[test]
fn rivals_are_the_members_that_share_no_path() {
    let five = sum(5, &[0, 1]);
    let mut live = [true; 8];
    live[1] = false;
    live[6] = false;
    let rivals = five.rivals(&live);
    assert_eq!(rivals[0], [4, 5]);
    assert_eq!(rivals[4], [0, 2]);
    assert!(rivals[1].is_empty());
}

#[test]
fn a_rule_with_too_many_states_is_given_up() {
    let every_digit = |number: &u64, _, digit| Some(number * 10 + u64::from(digit));
    let places: Vec<usize> = (0..12).collect();
    let too_large = Automaton::new(0, every_digit, |_| true).diagram(&places, |_| 9);
    assert!(too_large.is_none());
}

#[test]
fn only_a_layered_graph_is_a_diagram() {
    let edge = |member, to| Edge { member, to };
    for (nodes, is_layered) in [
        (vec![vec![edge(0, 1)], vec![edge(2, 2)], vec![]], true),
        (vec![vec![], vec![]], true),
        (vec![], false),
        (vec![vec![edge(2, 1)], vec![edge(0, 2)], vec![]], false),
        (vec![vec![edge(0, 1)], vec![]], false),
        (vec![vec![edge(0, 1)], vec![edge(2, 7)], vec![]], false),
        (vec![vec![edge(0, 0)], vec![]], false),
    ] {
        let diagram = Diagram::from_edges(&[2, 2], &nodes);
        assert_eq!(diagram.is_some(), is_layered, "{nodes:?}");
    }
}
