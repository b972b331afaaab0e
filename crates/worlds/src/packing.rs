//! Turns 64 beliefs into a word of trues and a word of falses, and back.
//!
//! Every puzzle goes both ways, and a bit at a time that would take a sixth of a batch's time.

/// The words of up to 64 beliefs.
pub(crate) fn pack(beliefs: &[Option<bool>]) -> [u64; 2] {
    [where_is(true, beliefs), where_is(false, beliefs)]
}

/// A bit for each belief that has this value.
fn where_is(truth: bool, beliefs: &[Option<bool>]) -> u64 {
    // Multiplying by this moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut flags = [0; 64];
    for (flag, &belief) in flags.iter_mut().zip(beliefs) {
        *flag = u8::from(belief == Some(truth));
    }
    let mut bytes = [0; 8];
    for (byte, &eight_flags) in bytes.iter_mut().zip(flags.as_chunks().0) {
        *byte = (u64::from_le_bytes(eight_flags).wrapping_mul(GATHER) >> 56) as u8;
    }
    u64::from_le_bytes(bytes)
}

/// The beliefs that the words stand for.
pub(crate) fn unpack([mut trues, mut falses]: [u64; 2], beliefs: &mut [Option<bool>; 64]) {
    for four in beliefs.as_chunks_mut().0 {
        *four = FOUR_BELIEFS[trues as usize % 16][falses as usize % 16];
        trues >>= 4;
        falses >>= 4;
    }
}

/// By four bits of trues, and then four bits of falses.
static FOUR_BELIEFS: [[[Option<bool>; 4]; 16]; 16] = {
    let mut table = [[[None; 4]; 16]; 16];
    let mut entry = 0;
    while entry < 16 * 16 * 4 {
        let trues = entry / 64;
        let falses = entry / 4 % 16;
        let bit = entry % 4;
        if trues >> bit & 1 == 1 {
            table[trues][falses][bit] = Some(true);
        } else if falses >> bit & 1 == 1 {
            table[trues][falses][bit] = Some(false);
        }
        entry += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_belief_has_its_own_bit_and_comes_back() {
        for position in 0..64 {
            for truth in [true, false] {
                let mut beliefs = [Some(!truth); 64];
                beliefs[position] = Some(truth);
                beliefs[63 - position] = None;
                assert_eq!(where_is(truth, &beliefs), 1 << position);

                let mut unpacked = [None; 64];
                unpack(pack(&beliefs), &mut unpacked);
                assert_eq!(unpacked, beliefs);
            }
        }
    }

    #[test]
    fn the_bits_past_the_last_belief_are_open() {
        assert_eq!(pack(&[Some(false), None, Some(true)]), [0b100, 0b001]);
    }
}
