//! Unpacks lz-string's base64. The `lz-str` crate takes no limit, and a short link can unpack to gigabytes.

use std::ops::Range;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const CUT_SHORT: &str = "the link is cut short";
const DAMAGED: &str = "the link is damaged, and does not unpack";

pub(crate) fn unpack(packed: &str, most_units: usize) -> Result<String, String> {
    let sextets = packed
        .trim_end_matches('=')
        .bytes()
        .map(|symbol| ALPHABET.iter().position(|&known| known == symbol));
    let sextets: Vec<usize> = sextets.collect::<Option<_>>().ok_or(DAMAGED)?;
    let mut bits = sextets
        .into_iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |number, bit| Some(number | bits.next()? << bit))
            .ok_or(CUT_SHORT)
    };
    // Codes 0 to 2 are a byte, a wide character and the end. Each later one is a stretch of the text so far.
    let (mut text, mut stretches, mut previous) =
        (Vec::<u16>::new(), Vec::<Range<usize>>::new(), None::<usize>);
    loop {
        let (start, largest) = (
            text.len(),
            2 + stretches.len() + usize::from(previous.is_some()),
        );
        // The last stretch, with the character that is about to follow it.
        let pending = previous.map(|from| from..start + 1);
        match read(largest.ilog2() + 1)? {
            2 => return Ok(String::from_utf16_lossy(&text)),
            wide @ (0 | 1) => {
                text.push(read(8 << wide)? as u16);
                stretches.push(start..start + 1);
            }
            code if code <= largest => {
                let stretch = stretches
                    .get(code - 3)
                    .cloned()
                    .or(pending.clone())
                    .ok_or(DAMAGED)?;
                stretch.for_each(|unit| text.push(text[unit]));
            }
            _ => return Err(DAMAGED.to_owned()),
        }
        stretches.extend(pending);
        previous = Some(start);
        if text.len() > most_units {
            return Err(format!(
                "the link unpacks to more than the limit of {} MiB",
                most_units >> 20
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_undoes_the_crate_within_its_limit(text in "[ab{}é→🙂]{1,300}") {
            let (packed, units) = (lz_str::compress_to_base64(text.as_str()), text.encode_utf16().count());
            prop_assert_eq!(unpack(&packed, units), Ok(text));
            prop_assert!(unpack(&packed, units - 1).is_err_and(|cause| cause.contains("limit")));
            prop_assert_eq!(unpack(&packed[..packed.trim_end_matches('=').len() - 2], units), Err(CUT_SHORT.into()));
        }

        #[test]
        fn noise_never_passes_the_limit(packed in "[A-Za-z0-9+/]{0,200}") {
            prop_assert!(unpack(&packed, 50).map_or(true, |text| text.encode_utf16().count() <= 50));
        }
    }
}
