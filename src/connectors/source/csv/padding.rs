//! Takes the spaces from around quoted cells, which the parser would read as plain text.

/// Copies the row at the start of `input` to `row`, with its line ending, and gives its length in `input` without.
pub fn remove(input: &[u8], delimiter: u8, quote: u8, row: &mut Vec<u8>) -> usize {
    let past_spaces = |at: usize| {
        at + input[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t') && **byte != delimiter).count()
    };
    let cell_end =
        |at: usize| memchr::memchr3(delimiter, b'\r', b'\n', &input[at..]).map_or(input.len(), |end| at + end);
    row.clear();
    let mut at = 0;
    loop {
        let start = past_spaces(at);
        at = start;
        // A doubled quote closes the cell and opens it again.
        while input.get(at) == Some(&quote) {
            at = memchr::memchr(quote, &input[at + 1..]).map_or(input.len(), |closing| at + closing + 2);
        }
        let end = cell_end(at);
        let has_only_spaces_left = past_spaces(at) == end;
        row.extend_from_slice(&input[start..if has_only_spaces_left { at } else { end }]);
        row.extend(input.get(end));
        if input.get(end) != Some(&delimiter) {
            return end;
        }
        at = end + 1;
    }
}
