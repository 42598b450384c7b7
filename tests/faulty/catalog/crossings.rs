//! Mistakes that hide in one code path: sinks often have a second encoder for the header, a second writer
//! for each codec, and a fast path for bulk.

use super::Mistake::{self, *};

macro_rules! scopes {
    ($($name:ident $description:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Scope { $($name),* }

        impl Scope {
            pub fn named(name: &str) -> Option<Scope> {
                match name { $(stringify!($name) => Some(Scope::$name),)* _ => None }
            }

            pub fn description(self) -> &'static str {
                match self { $(Scope::$name => $description),* }
            }
        }
    };
}

scopes! {
    Header "in the header";
    LateName "in the name of a column added by widening";
    Gzip "under gzip";
    Zstd "under zstd";
    Append "in append mode";
    Replace "in replace mode";
    Sheet "in spreadsheet mode";
    Headerless "without headers";
    OtherDelimiter "when the delimiter is not a comma";
    GivenColumns "when `columns` is given";
    AfterFlush "after the first flush";
    LaterBatch "after the first batch";
    LargeBatch "in a batch of over 1,000 records";
    LongCell "in a cell of over 4 KiB";
    LargeFile "when the file's text is over 64 KiB";
}

pub const CROSSINGS: &[(Scope, &[Mistake])] = &[
    (Scope::Header, &[NeverQuotes, CrUnquoted, LfUnquoted, QuotesNotDoubled, QuotesForCommaOnly, JoinsWithComma]),
    (Scope::Header, &[TrimsText, LoneEmptyCellBare, LeadingFeffBare, SheetNoGuard, GuardsFormulas, WritesLatin1]),
    (Scope::LateName, &[NeverQuotes, SheetNoGuard, QuotesForCommaOnly]),
    (Scope::Gzip, &[GluesRows, AppendRepeatsHeader, AppendIgnoresHeaderOrder, ReopenTruncates, ReplaceKeepsTail]),
    (Scope::Gzip, &[SwallowsWriteError, NoJournal, WidenSkipsPadding, AcceptsOpenQuote, TruncatesAtFirstWrite]),
    (Scope::Zstd, &[GluesRows, AppendRepeatsHeader, AppendIgnoresHeaderOrder, ReopenTruncates, ReplaceKeepsTail]),
    (Scope::Zstd, &[SwallowsWriteError, NoJournal, WidenWritesPlain, ReadsFirstMemberOnly, AcceptsTornMember]),
    (Scope::Zstd, &[NoTrailer, EmptyFlushAddsMember, MemberPerBatch, FlushDoesNothing, AppendIgnoresLineEnding]),
    (Scope::Append, &[NoParentFolders, NoLock, LateSilentlyDropped, ErrorPolicyDrops, FlushDoesNothing]),
    (Scope::Append, &[HeaderEachFlush, LoneEmptyCellBare, LeadingFeffBare, WidenSkipsPadding]),
    (Scope::Replace, &[NoLock, NoJournal, SwallowsWriteError]),
    (Scope::Sheet, &[LfUnquoted, LoneEmptyCellBare, WidenDropsBom, WidenWritesLf, AppendIgnoresLineEnding]),
    (Scope::Headerless, &[GluesRows, WidenSkipsPadding, LeadingFeffBare, ColumnsResetAtFlush, ErrorPolicyDrops]),
    (Scope::Headerless, &[ReopenTruncates, AcceptsOpenQuote, SheetNoBom]),
    (Scope::OtherDelimiter, &[NestedUnquoted, LfUnquoted, AppendIgnoresHeaderOrder, LoneEmptyCellBare]),
    (Scope::GivenColumns, &[PlacesByPosition, LateSilentlyDropped, AppendRepeatsHeader, SkipsEmptyRecords]),
    (Scope::AfterFlush, &[JoinsWithComma, NeverQuotes, SheetNoGuard, SheetLf, ErrorPolicyDrops, SwallowsWriteError]),
    (Scope::AfterFlush, &[LoneEmptyCellBare, CloseDoesNotFlush, RefusalDropsPending]),
    (Scope::LaterBatch, &[PlacesByPosition, SkipsNonObjects, NullAsWord]),
    (Scope::LargeBatch, &[PlacesByPosition, NeverQuotes, RefusalKeepsEarlierRecords, ErrorPolicyDrops]),
    (Scope::LongCell, &[QuotesNotDoubled, CrUnquoted, SheetNoGuard]),
    (Scope::LargeFile, &[GluesRows, AcceptsOpenQuote, WidenSplitsOnNewlines, WidenSkipsPadding]),
];
