//! The features without which a fault that loses data cannot happen. A sink that declares no more must still be caught.

use super::crossings::Scope;
use super::mistakes::Mistake::{self, *};

pub fn needs(mistake: Mistake, rule: &str, scope: Option<Scope>) -> Vec<&'static str> {
    let mut features = of_mistake(mistake).unwrap_or_else(|| of_rule(rule)).to_vec();
    if matches!(scope, Some(Scope::Zstd)) {
        features.retain(|feature| *feature != "gzip");
    }
    features.extend(scope.and_then(of_scope));
    features
}

fn of_rule(rule: &str) -> &'static [&'static str] {
    match rule.split_once('-').unwrap_or_default() {
        ("DELIM", "3") => &["delimiter", "config_validation"],
        ("COL", "6") => &["columns"],
        ("LATE", "4" | "5") => &["widen", "flush"],
        ("BATCH", "6") => &["concurrent"],
        ("APPEND", _) => &["append"],
        ("FLUSH", _) => &["flush"],
        ("COMP", _) => &["gzip"],
        ("SHEET", _) => &["spreadsheet"],
        ("FAULT", "2" | "4") => &["crash_recovery", "append"],
        _ => &[],
    }
}

fn of_mistake(mistake: Mistake) -> Option<&'static [&'static str]> {
    Some(match mistake {
        QuotesForCommaOnly | NumbersUnquoted | BooleansUnquoted | NestedUnquoted | JoinsWithComma => &["delimiter"],
        HeaderDespiteConfig => &["no_headers"],
        ErrorPolicyDrops | RefusesLateFieldOnce => &["error"],
        WidenPadsWithComma => &["widen", "flush", "delimiter"],
        WidenNamesFirstRow => &["widen", "flush", "no_headers"],
        WidenMangledBytes => &["widen", "append"],
        WidenWritesPlain | ReadsFirstMemberOnly => &["widen", "flush", "gzip"],
        EmptyRunForcesHeader => &["columns", "no_headers"],
        EmptyRunWritesPlain => &["columns", "gzip"],
        EmptyStreamNoHeader | LineEndingOutsideMember => &["append", "gzip"],
        HeaderlessReadsHeader => &["append", "no_headers"],
        CloseDoesNotFlush | ExtensionAnywhere | ExtensionWithoutDot => &[],
        ExtensionBeatsConfig => &["gzip", "zstd"],
        ZstIsPlain => &["zstd"],
        SheetBomEachFlush => &["spreadsheet", "flush"],
        SheetBomOnAppend | SheetGuardedNameIsNew => &["spreadsheet", "append"],
        ForgetsFailure => &["flush"],
        SwallowsWidenError => &["widen", "flush"],
        RecoversToRunStart => &["crash_recovery", "append", "flush"],
        _ => return None,
    })
}

fn of_scope(scope: Scope) -> Option<&'static str> {
    Some(match scope {
        Scope::LateName => "widen",
        Scope::Gzip => "gzip",
        Scope::Zstd => "zstd",
        Scope::Append => "append",
        Scope::Sheet => "spreadsheet",
        Scope::Headerless => "no_headers",
        Scope::OtherDelimiter => "delimiter",
        Scope::GivenColumns => "columns",
        Scope::AfterFlush => "flush",
        Scope::Header | Scope::Replace | Scope::LaterBatch | Scope::LargeBatch | Scope::LongCell | Scope::LargeFile => {
            return None;
        }
    })
}
