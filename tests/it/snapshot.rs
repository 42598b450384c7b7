use proptest::collection::vec;
use proptest::prelude::*;
use sinkspec::internal::snapshot::folded;

use crate::folder::seeded;

/// Reverses `folded`, from the notation's description.
fn unfolded(lines: &[String]) -> Vec<u8> {
    let unescaped = |text: &str| {
        let (mut bytes, mut characters) = (Vec::new(), text.chars());
        while let Some(character) = characters.next() {
            let character = match (character, (character == '\\').then(|| characters.next().unwrap())) {
                (_, Some('x')) => {
                    bytes.push(u8::from_str_radix(&characters.by_ref().take(2).collect::<String>(), 16).unwrap());
                    continue;
                }
                (_, Some('u')) => {
                    let digits: String = characters.by_ref().skip(1).take_while(|digit| *digit != '}').collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).unwrap()).unwrap()
                }
                (_, Some(letter)) => "\n\r\t\0\\".chars().nth("nrt0\\".find(letter).unwrap()).unwrap(),
                (plain, None) => plain,
            };
            bytes.extend(character.to_string().bytes());
        }
        bytes
    };
    let mut bytes = Vec::new();
    for (index, part) in lines.concat().split(['⟦', '⟧']).enumerate() {
        let (times, body) = if index % 2 == 1 { part.split_once("× ").unwrap() } else { ("1", part) };
        for turn in 0..times.parse().unwrap() {
            for (index, piece) in body.split(['⟨', '⟩']).enumerate() {
                bytes.extend(if index % 2 == 1 {
                    (piece.parse::<u64>().unwrap() + turn).to_string().into_bytes()
                } else {
                    unescaped(piece)
                });
            }
        }
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_snapshot_loses_no_byte(
        parts in vec((prop_oneof![vec(any::<u8>(), 0..6), "[x\\\\\r\t\0 ]{0,3}.{0,3}".prop_map(Vec::from), "[0-9⟦⟧⟨⟩× \n]{0,5}".prop_map(Vec::from)], 0..120_u64, any::<Option<u8>>()), 0..5),
    ) {
        let mut bytes = Vec::new();
        for (part, times, counter) in parts {
            for turn in 0..times {
                bytes.extend(&part);
                bytes.extend(counter.iter().flat_map(|start| (u64::from(*start) + turn).to_string().into_bytes()));
            }
        }
        let lines = folded(&bytes);
        // insta would trim or normalise these.
        prop_assert!(lines.iter().all(|line| line.trim_end() == line && !line.contains(['\r', '\n'])));
        prop_assert_eq!(unfolded(&lines), bytes);
    }
}
