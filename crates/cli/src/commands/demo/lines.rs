//! The characters for where light and heavy lines meet.

/// By the line up, then down. Each string goes by the line left, then right.
const JUNCTIONS: [[&str; 3]; 3] = [
    [" ╶╺╴─╼╸╾━", "╷┌┍┐┬┮┑┭┯", "╻┎┏┒┰┲┓┱┳"],
    ["╵└┕┘┴┶┙┵┷", "│├┝┤┼┾┥┽┿", "╽┟┢┧╁╆┪╅╈"],
    ["╹┖┗┚┸┺┛┹┻", "╿┞┡┦╀╄┩╃╇", "┃┠┣┨╂╊┫╉╋"],
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    Absent,
    Light,
    Heavy,
}

/// The character with these lines up, down, left and right from its middle.
pub(super) fn junction(lines: [Line; 4]) -> char {
    let [up, down, left, right] = lines.map(|line| line as usize);
    JUNCTIONS[up][down].chars().nth(3 * left + right).unwrap_or(' ')
}
