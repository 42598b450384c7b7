use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub type Triggers = BTreeSet<Trigger>;

macro_rules! triggers {
    (values { $($value:ident $noun:literal,)* } circumstances { $($other:ident $clause:literal,)* }) => {
        /// A sort of value, setting or existing file that can set off a fault.
        #[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Trigger { $($value,)* $($other,)* }

        impl Trigger {
            /// For a sort of value, its name in the plural.
            pub fn noun(self) -> Option<&'static str> {
                match self { $(Self::$value => Some($noun),)* _ => None }
            }

            /// Words to follow "when".
            pub fn clause(self) -> &'static str {
                match self {
                    $(Self::$value => concat!("records hold ", $noun),)*
                    $(Self::$other => $clause,)*
                }
            }
        }
    };
}

triggers! {
    // The most particular come first.
    values {
        LongNumber "numbers too long for a double",
        BigInteger "integers above 2^53",
        Fraction "numbers with a fraction or an exponent",
        Negative "negative numbers",
        EmptyNested "empty arrays and objects",
        Nested "nested values",
        Boolean "booleans",
        Null "nulls",
        Number "numbers",
        HugeText "texts of over 4 KiB",
        DateLike "texts that look like dates",
        NumberLike "texts that look like numbers",
        WordLike "texts such as NULL, NaN or True",
        JsonLike "texts that look like JSON",
        Feff "texts that start with U+FEFF",
        FormulaLike "texts that start like a formula",
        Padded "texts with white space at either end",
        Control "texts with control characters",
        Astral "texts with characters above U+FFFF",
        NonAscii "texts beyond ASCII",
        Backslash "texts with backslashes",
        CarriageReturn "texts with a CR",
        LineFeed "texts with an LF",
        LineBreak "texts with line breaks",
        Quote "values with quotes in them",
        Delimiter "values with the delimiter in them",
        NeedsQuotes "values that need quotes",
        LongText "texts of over 16 bytes",
        EmptyText "empty texts",
        Text "texts",
    }
    circumstances {
        LateField "a field first appears after the columns are fixed",
        UnevenBatch "the first record lacks some of the fields",
        ReorderedKeys "records have their keys in different orders",
        MissingField "a record lacks a field",
        EmptyRecord "a record has no value",
        RepeatedRecord "a record equals the one before",
        NonObject "a record is not an object",
        OneColumn "there is only one column",
        ManyColumns "there are hundreds of columns",
        NameNeedsQuotes "a column's name needs quotes",
        LookalikeNames "two names differ only in case or spacing",
        DottedName "a name has a dot in it",
        EmptyName "a name is empty",
        UnusualName "a name is not a plain word",
        OtherOrder "the file's columns are in another order than the record's",
        NoFinalNewline "the file's last row has no line ending",
        OtherEnding "the file's rows end in CRLF or CR",
        Bom "the file starts with a byte order mark",
        EmptyFile "the file exists but is empty",
        UnsafeFile "the file cannot be appended to safely",
        Symlink "the path is a symbolic link",
        Permissions "the file has permissions of its own",
        AppendsToRows "appending to a file that has rows",
        Append "appending",
        Replace "replacing a file",
        FullDisk "the disk is full",
        FailedWrite "a write fails",
        FailedSync "a sync fails",
        FailedClose "a close fails",
        FailedCall "a system call fails",
        PowerCut "the power is cut",
        LostOutput "the output is moved or deleted during the run",
        Kill "the sink is killed",
        Abort "a run is aborted",
        SecondWriter "there is a second writer",
        OutsideEdit "another program changes the file",
        Concurrent "batches are written at once",
        RefusedBatch "a batch has to be refused",
        BadConfig "the config is unusual or wrong",
        EmptyBatch "a batch is empty",
        NoRecords "a run has no records",
        LargeBatch "a batch has over 100 records",
        LargeOutput "there is over 64 KiB of text",
        WriteAfterFlush "rows follow a flush",
        Flush "a run flushes",
        SeveralBatches "there are several batches",
        SeveralRuns "there are several runs",
        OtherDelimiter "the delimiter is not a comma",
        NoHeader "there is no header",
        Gzip "the file is gzip",
        Zstd "the file is zstd",
        Compressed "the file is compressed",
        GivenColumns "`columns` is set",
        Spreadsheet "`spreadsheet` is set",
        Encoding "`encoding` is set",
        Rolling "the output rolls",
        Warn "late fields are to be warned of",
        Error "late fields are to be refused",
        Widen "late fields are to widen the file",
        BatchSize "`batch_size` is set",
        Subfolder "the path leads through other folders",
        UnusualPath "the path is unusual",
    }
}
