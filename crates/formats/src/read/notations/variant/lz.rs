//! Unpacks lz-string's base64. The `lz-str` crate takes no limit, and a short link can unpack to
//! gigabytes.

use std::ops::Range;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const CUT_SHORT: &str = "the link is cut short";
const DAMAGED: &str = "the link is damaged, and does not unpack";

/// The codes with a fixed meaning. Each later one stands for a stretch of the text so far.
const NARROW_CHARACTER: usize = 0;
const WIDE_CHARACTER: usize = 1;
const END: usize = 2;
const FIRST_STRETCH: usize = 3;

/// Unpacks a text of at most so many UTF-16 units.
pub(crate) fn unpack(packed: &str, most_units: usize) -> Result<String, String> {
    let mut bits = Bits::of(packed)?;
    let mut text: Vec<u16> = Vec::new();
    let mut stretches: Vec<Range<usize>> = Vec::new();
    // Each code adds a stretch: the text of the code before it, and its own first character.
    let mut next_stretch: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        let largest_code = END + stretches.len() + usize::from(next_stretch.is_some());
        match bits.read(largest_code.ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW_CHARACTER | WIDE_CHARACTER) => {
                let width = if code == WIDE_CHARACTER { 16 } else { 8 };
                text.push(bits.read(width)? as u16);
                stretches.push(start..start + 1);
            }
            code if code <= largest_code => {
                // A code may name the stretch that it is about to add.
                let stretch = stretches
                    .get(code - FIRST_STRETCH)
                    .or(next_stretch.as_ref());
                for index in stretch.ok_or(DAMAGED)?.clone() {
                    text.push(text[index]);
                }
            }
            _ => return Err(DAMAGED.to_owned()),
        }
        if let Some(stretch) = next_stretch {
            stretches.push(stretch);
        }
        next_stretch = Some(start..text.len() + 1);
        if text.len() > most_units {
            let mebibytes = most_units >> 20;
            return Err(format!(
                "the link unpacks to more than the limit of {mebibytes} MiB"
            ));
        }
    }
}

/// The bits of base64, six to a character, highest first.
struct Bits {
    sextets: Vec<u8>,
    taken: usize,
}

impl Bits {
    fn of(packed: &str) -> Result<Self, &'static str> {
        let mut sextets = Vec::new();
        for symbol in packed.trim_end_matches('=').bytes() {
            let sextet = ALPHABET.iter().position(|&known| known == symbol);
            sextets.push(sextet.ok_or(DAMAGED)? as u8);
        }
        Ok(Self { sextets, taken: 0 })
    }

    /// The next number of this many bits, whose lowest bit comes first.
    fn read(&mut self, width: u32) -> Result<usize, &'static str> {
        let mut number = 0;
        for place in 0..width {
            let sextet = self.sextets.get(self.taken / 6).ok_or(CUT_SHORT)?;
            let bit = (sextet >> (5 - self.taken % 6)) & 1;
            number |= usize::from(bit) << place;
            self.taken += 1;
        }
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_undoes_the_crate_within_its_limit(text in "[ab{}é→🙂]{1,300}") {
            let packed = lz_str::compress_to_base64(text.as_str());
            let units = text.encode_utf16().count();
            prop_assert_eq!(unpack(&packed, units), Ok(text));
            prop_assert!(unpack(&packed, units - 1).is_err_and(|cause| cause.contains("limit")));
            let cut = &packed[..packed.trim_end_matches('=').len() - 2];
            prop_assert_eq!(unpack(cut, units), Err(CUT_SHORT.into()));
        }

        #[test]
        fn noise_never_passes_the_limit(packed in "[A-Za-z0-9+/]{0,200}") {
            if let Ok(text) = unpack(&packed, 50) {
                prop_assert!(text.encode_utf16().count() <= 50);
            }
        }
    }
}
