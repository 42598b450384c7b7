//! Makes a glob from the names that a sink gave its files.

/// A glob that matches these paths, and others that differ from them only in counters, times and ids.
pub fn glob_of(paths: &[&str]) -> String {
    let patterns: Vec<Vec<String>> = paths.iter().map(|path| path.split('/').map(pattern_of).collect()).collect();
    let depth = patterns.first().map_or(0, Vec::len);
    if patterns.iter().any(|pattern| pattern.len() != depth) {
        return merged(&patterns.iter().map(|pattern| pattern.join("/")).collect::<Vec<_>>());
    }
    let at_level = |level: usize| merged(&patterns.iter().map(|pattern| pattern[level].clone()).collect::<Vec<_>>());
    (0..depth).map(|level| with_placeholder(&at_level(level))).collect::<Vec<_>>().join("/")
}

/// Everything from the first word with a digit to the last becomes a `*`. So does what a glob would misread.
fn pattern_of(name: &str) -> String {
    let varies = |character: char| character.is_ascii_digit() || "*?[]{}\\".contains(character);
    let (Some(first), Some(last)) = (name.find(varies), name.rfind(varies)) else { return name.to_owned() };
    let start = name[..first].trim_end_matches(char::is_alphanumeric);
    let end = name[last + 1..].trim_start_matches(char::is_alphanumeric);
    format!("{start}*{end}")
}

/// The whole words that all the patterns start and end with, around a `*`.
fn merged(patterns: &[String]) -> String {
    let Some(first) = patterns.first() else { return "*".to_owned() };
    if patterns.iter().all(|pattern| pattern == first) {
        return first.clone();
    }
    let breaks = || first.match_indices(|character: char| character.is_ascii_punctuation()).map(|(at, _)| at);
    let starts = breaks().rev().map(|at| &first[..=at]).filter(|start| !start.contains('*'));
    let start = starts.into_iter().find(|start| patterns.iter().all(|it| it.starts_with(start))).unwrap_or_default();
    let mut ends = breaks().map(|at| &first[at..]).filter(|end| !end.contains('*'));
    let end = ends.find(|end| patterns.iter().all(|it| it[start.len()..].ends_with(end))).unwrap_or_default();
    format!("{start}*{end}")
}

/// The probes write to `out.csv`, and other scenarios to other names.
fn with_placeholder(name: &str) -> String {
    for (given, placeholder) in [("out.csv", "{output_name}"), ("out", "{output_stem}")] {
        if let Some(rest) = name.strip_prefix(given).filter(|rest| !rest.starts_with(char::is_alphanumeric)) {
            return format!("{placeholder}{rest}");
        }
    }
    name.to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_varies_becomes_a_star() {
        for (paths, glob) in [
            (&["out.csv"][..], "{output_name}"),
            (&["out.csv/part-00000-9f3c-abcd-c000.csv"], "{output_name}/part-*.csv"),
            (&["data/rows/1700000000.25.ab12cd.csv.gz"], "data/rows/*.csv.gz"),
            (&["out-1.csv", "out-2.csv"], "{output_stem}-*.csv"),
            (&["part-aa.csv", "part-ab.csv"], "part-*.csv"),
            (&["rows.csv", "rows.1.csv"], "rows.*"),
            (&["day=mon/a.csv", "day=tue/a.csv"], "day=*/a.csv"),
            (&["a.csv", "more/b.csv"], "*.csv"),
        ] {
            assert_eq!(super::glob_of(paths), glob);
        }
    }
}
