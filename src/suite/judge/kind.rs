use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($variant:ident $name:literal $title:literal,)*) => {
        /// What a finding is, whatever its message says.
        #[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
        pub enum Kind {
            $(#[doc = $title] #[serde(rename = $name)] $variant,)*
            /// From a report of another release.
            #[serde(other, rename = "other")]
            Other,
        }

        impl Kind {
            /// As reports and baselines spell it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* Self::Other => "other" }
            }

            /// The start of a cause's title.
            pub fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* Self::Other => "A rule is broken" }
            }
        }
    };
}

kinds! {
    SetUp "set-up" "The set-up is broken",
    Unsupported "unsupported" "The scenario was skipped",

    Broke "broke" "The program hangs, crashes or leaves the protocol",
    Refused "refused" "Valid input is refused",
    NotRefused "not-refused" "Success is reported where an error is due",
    ErrorText "error-text" "An error leaves out its cause, or reveals a secret",
    Written "written" "The count of written records is wrong",
    Warnings "warnings" "Warnings are missing, repeated or needless",

    RaggedRow "ragged-row" "Rows have the wrong number of cells",
    StrayQuote "stray-quote" "Quotes are not escaped",
    OpenQuote "open-quote" "A quote is never closed",
    RepeatedColumn "repeated-column" "The header repeats a name",
    RowWidth "row-width" "Rows are too wide or too narrow",
    RowsAfterDamage "rows-after-damage" "Rows are added where they cannot be read",
    Undecodable "undecodable" "The compressed file cannot be decoded",
    Compression "compression" "The file is compressed in the wrong way",

    MissingColumn "missing-column" "Fields are dropped",
    MergedKeys "merged-keys" "Two keys end in one column",
    LostValue "lost-value" "Values are blanked",
    ChangedValue "changed-value" "Values are changed",
    NotJson "not-json" "Nested values are not written as JSON",
    MisplacedValue "misplaced-value" "Values land in the wrong column",
    LikeNull "like-null" "Null and another value are written alike",
    LikeBoolean "like-boolean" "True and false are written alike",
    MissingRows "missing-rows" "Rows are lost",
    RowOrder "row-order" "Rows are out of order",
    RepeatedRow "repeated-row" "Rows are repeated",
    RepeatedHeader "repeated-header" "The header is repeated",
    ExtraRow "extra-row" "There are rows that should not be there",

    NoFile "no-file" "The file is missing",
    NoMatch "no-match" "The adapter's `output` matches no file",
    OldBytes "old-bytes" "Existing data is changed or deleted",
    OtherFile "other-file" "Another file has the wrong content",
    JsonLines "json-lines" "The JSON Lines are wrong",
    GrownFile "grown-file" "A file grows that had to stay as it was",
    UnwantedFile "unwanted-file" "A file is made too early, or for nothing",
    StrayFile "stray-file" "Helper files are left behind",
    FileType "file-type" "A link or a folder is replaced",
    Permissions "permissions" "The file's permissions are changed",
    Parts "parts" "Parts end at the wrong rows",
    MissingHeader "missing-header" "The header is missing or incomplete",
    ExtraColumn "extra-column" "There are extra columns",
    Formula "formula" "A spreadsheet would run text as a formula",
    WideDelimiter "wide-delimiter" "A delimiter above 127 is written in UTF-8",
    UndeclaredEnding "undeclared-ending" "Rows do not end as the adapter declares",

    FailedWrite "failed-write" "Rows are lost or damaged when a write fails or is cut short",
    FailedSync "failed-sync" "Rows are lost when a sync fails",
    FailedClose "failed-close" "A failed close goes unreported, though the rows were never synced",
    FailedCall "failed-call" "Rows are lost or damaged when an open, a rename or the like fails",
    UnsyncedData "unsynced-data" "Rows are confirmed before they are synced, so a power cut loses them",
    UnsyncedFolder "unsynced-folder" "A folder is not synced, so a power cut undoes a file's new name",
    EarlyRename "early-rename" "A file is renamed before its data is synced, so a power cut empties it",
    UnsafeMoment "unsafe-moment" "There is a moment at which any crash loses data",
    NoRecovery "no-recovery" "The next run does not recover from a power cut",
    LeakedDescriptors "leaked-descriptors" "Descriptors are leaked",

    LineEnding "line-ending" "Rows have another line ending",
    Quoting "quoting" "Cells are quoted differently",
    Spelling "spelling" "Values are spelled differently",
    ColumnOrder "column-order" "Columns are in another order",
    Bom "bom" "The byte order mark is extra or missing",
    BlankLines "blank-lines" "There are other blank lines",
    Flattened "flattened" "Nested values are flattened",
    Renamed "renamed" "Columns are renamed",
    OwnColumns "own-columns" "The sink adds columns of its own",
    Delimiter "delimiter" "Cells have another delimiter",
    Layout "layout" "The output is split or compressed in the sink's own way",
    Members "members" "The compressed stream is split at other places",
    Bytes "bytes" "The same cells stand in other bytes",

    Misread "misread" "A file that cannot be read right gives records",
    MissingRecords "missing-records" "Records are lost",
    RepeatedRecords "repeated-records" "Records are repeated",
    ChangedRecord "changed-record" "Records are changed",
    ExtraRecords "extra-records" "There are records that should not be there",
    Pages "pages" "Pages have other sizes",
    FieldNames "field-names" "Columns with no header get other names",
    KeyOrder "key-order" "Fields are in another order",
}
