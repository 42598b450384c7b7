//! JSON Pointers (RFC 6901), which say where in a document its array of records is.

use jiter::{Jiter, JiterResult, Peek};

/// Deeper than any service wraps its answer.
const MAX_WRAPPERS: usize = 8;

/// The keys and indexes that `pointer` leads through. Its first slash may be left out.
pub fn steps(pointer: &str) -> Vec<String> {
    if pointer.is_empty() {
        return Vec::new();
    }
    let steps = pointer.strip_prefix('/').unwrap_or(pointer).split('/');
    steps.map(|step| step.replace("~1", "/").replace("~0", "~")).collect()
}

/// The pointer to the first array of objects that the object `text` holds, if it may be a wrapper around them.
pub fn wrapped_array(text: &[u8]) -> Option<String> {
    let mut json = Jiter::new(text);
    if json.peek().ok()? == Peek::Object { search(&mut json, 1).ok()? } else { None }
}

fn search(json: &mut Jiter<'_>, depth: usize) -> JiterResult<Option<String>> {
    let (mut next, mut is_first) = (json.known_object()?.map(String::from), true);
    while let Some(key) = next {
        let step = || format!("/{}", key.replace('~', "~0").replace('/', "~1"));
        let mut is_empty_array = false;
        match json.peek()? {
            Peek::Object if depth < MAX_WRAPPERS => {
                if let Some(rest) = search(json, depth + 1)? {
                    return Ok(Some(step() + &rest));
                }
            }
            Peek::Array => {
                let mut item = json.known_array()?;
                if item == Some(Peek::Object) {
                    return Ok(Some(step()));
                }
                is_empty_array = item.is_none();
                while let Some(peek) = item {
                    json.known_skip(peek)?;
                    item = json.array_step()?;
                }
            }
            other => json.known_skip(other)?,
        }
        next = json.next_key()?.map(String::from);
        // An empty array is taken for a wrapper's only where the document has nothing else.
        if is_empty_array && is_first && next.is_none() && depth == 1 {
            return Ok(Some(step()));
        }
        is_first = false;
    }
    Ok(None)
}
