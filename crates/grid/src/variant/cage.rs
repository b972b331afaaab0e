//! The ways to make a cage's sum, and what a player calls them.

use crate::Shape;

/// The sets of `count` different digits with this sum, as bits, up to `most` of them.
pub(super) fn combinations(shape: Shape, count: usize, sum: u32, most: usize) -> Vec<u32> {
    fn extend(
        found: &mut Vec<u32>,
        most: usize,
        set: u32,
        [first, last]: [u32; 2],
        count: u32,
        sum: u32,
    ) {
        if count == 0 {
            return found.extend((sum == 0).then_some(set));
        }
        let spread = count * (count - 1) / 2;
        for digit in first..=last {
            let is_in_reach = (count * digit + spread..=count * last - spread).contains(&sum);
            if is_in_reach && found.len() < most {
                extend(
                    found,
                    most,
                    set | 1 << digit,
                    [digit + 1, last],
                    count - 1,
                    sum - digit,
                );
            }
        }
    }
    let mut found = Vec::new();
    if count <= shape.side() {
        extend(
            &mut found,
            most,
            0,
            [1, shape.side() as u32],
            count as u32,
            sum,
        );
    }
    found
}

/// Such as `the 15 cage in r1c1`, by the cell where its sum is written.
pub(super) fn name(shape: Shape, cells: &[usize], sum: Option<u32>) -> String {
    let first = shape.cell_name(cells.iter().copied().min().unwrap_or(0));
    sum.map_or_else(
        || format!("the cage in {first}"),
        |sum| format!("the {sum} cage in {first}"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_of_digits_makes_its_own_sum_once() {
        let all = (0..=9).flat_map(|count| {
            (0..=45).flat_map(move |sum| combinations(Shape::CLASSIC, count, sum, 99))
        });
        let mut sets: Vec<u32> = all.collect();
        sets.sort_unstable();
        assert!(sets.into_iter().eq((0..512).map(|set| set << 1)));
        assert_eq!(
            combinations(Shape::CLASSIC, 2, 15, 99),
            [1 << 6 | 1 << 9, 1 << 7 | 1 << 8]
        );
    }
}
