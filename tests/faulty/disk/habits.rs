//! The sound ways to write a file, and the mistakes, each with a scenario that must catch it.

use std::sync::OnceLock;

pub struct Mistake {
    pub habit: Habit,
    pub scenario: &'static str,
    pub verdict: &'static str,
    /// Words that the finding must have.
    pub words: &'static str,
}

macro_rules! habits {
    (sound { $($sound:ident,)* } mistakes { $($mistake:ident $scenario:literal $verdict:literal $words:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Habit { $($sound,)* $($mistake,)* }

        pub const SOUND: &[Habit] = &[$(Habit::$sound),*];
        pub const MISTAKES: &[Mistake] =
            &[$(Mistake { habit: Habit::$mistake, scenario: $scenario, verdict: $verdict, words: $words }),*];
    };
}

habits! {
    sound {
        Fsync,
        Fdatasync,
        OSync,
        ODsync,
        SyncingWrite,
        Msync,
        Syncfs,
        OtherDescriptor,
        OtherThread,
        OtherProcess,
        CopiesWithNoWrite,
        StagesElsewhere,
        TriesIoUring,
        RewritesAfterFailedSync,
        ChecksCloseAndNeverSyncs,
        ReportsErrorOnlyAtTheEnd,
        RetriesAndStillReports,
    }
    mistakes {
        NeverSyncs "power/append" "corrupt" "wrote to out.csv and had not synced it",
        RenamesUnsynced "power/new-file" "corrupt" "to out.csv before its data was synced; after a power cut here out.csv is empty",
        SyncsAfterRename "power/atomic-replace-posix" "fail" "before its data was synced",
        NoFolderSync "power/replaced-file" "corrupt" "had not synced its folder; after a power cut here out.csv is the earlier file",
        SyncsFolderBeforeRename "power/new-file" "corrupt" "had not synced its folder; after a power cut here out.csv is missing",
        SyncsWrongFolder "power/new-file" "corrupt" "had not synced its folder",
        SyncsFileInPlaceOfFolder "power/new-file-posix" "fail" "as POSIX allows",
        NewFoldersNotSynced "power/new-folders-posix" "fail" "made the folder a",
        SyncsBeforeWrite "power/flushes" "corrupt" "had not synced it",
        SyncsOnlyNewFiles "power/flushes" "corrupt" "had not synced it",
        SyncsOnlyAtClose "power/flushes" "corrupt" "had not synced it",
        SyncsAfterReply "power/append" "corrupt" "had not synced it",
        SyncFileRange "power/new-file" "corrupt" "before its data was synced",
        MsyncAsync "power/append" "corrupt" "had not synced it",
        SyncsReplacedFile "power/replaced-file-posix" "fail" "before its data was synced",
        EmptiesBufferAfterSync "power/new-file" "corrupt" "before its data was synced",
        ReplacesInPlace "power/atomic-replace" "corrupt" "the disk kept all that the sink had done",
        RemovesBeforeRename "power/atomic-replace" "corrupt" "the disk kept all that the sink had done",
        JournalNotSynced "power/recovery" "corrupt" "after the next run",
        JournalNameNotSynced "power/recovery-posix" "fail" "after the next run",
        JournalRemovalNotSynced "power/recovery" "corrupt" "journal is back",
        RemovesJournalBeforeSync "power/recovery" "corrupt" "after the next run",
        RecoveryNotSynced "power/cut-during-recovery-posix" "fail" "after the next run",
        JournalsAfterWriting "faults/each-call-fails-then-next-run" "corrupt" "a write to out.csv was cut short",
        RemovesBeforeRenameOnlyIfBusy "faults/each-call-fails-in-replace" "corrupt" "a rename to out.csv failed",
        IgnoresWriteError "faults/each-write-fails" "corrupt" "failed with EIO",
        IgnoresFullDisk "faults/each-write-fails" "corrupt" "failed with ENOSPC",
        IgnoresShortWrite "faults/each-write-fails" "corrupt" "was cut short:",
        RetriesWholeBuffer "faults/each-write-fails" "corrupt" "was cut short, and the next failed",
        GivesUpInSilence "faults/each-write-fails" "corrupt" "as did each later one",
        ForgetsFailure "faults/each-write-fails-between-flushes" "corrupt" "a write to",
        IgnoresSyncError "faults/each-sync-fails" "corrupt" "its unsynced data was dropped",
        RetriesSync "faults/each-sync-fails" "corrupt" "its unsynced data was dropped",
        IgnoresFolderSyncError "power/failed-sync" "corrupt" "a sync of the folder failed",
        SkipsFolderThatDoesNotOpen "power/failed-sync" "corrupt" "an open of the folder failed",
        IgnoresRenameError "faults/each-open-or-rename-fails" "corrupt" "a rename to out.csv failed",
        TakesOpenErrorForNoFile "faults/each-call-fails-appending" "corrupt" "an open of out.csv failed",
        IgnoresTruncateError "faults/each-call-fails-in-recovery" "corrupt" "setting the length of out.csv failed",
        IgnoresCloseErrorAndNeverSyncs "faults/each-close-fails" "corrupt" "a close of",
        WritesToDeletedFile "faults/output-deleted-between-flushes" "corrupt" "the file is missing",
        WritesToMovedFile "faults/output-moved-between-flushes" "corrupt" "the file is missing",
        LeaksDescriptors "faults/no-leak-with-flushes" "fail" "open descriptors",
    }
}

static HABIT: OnceLock<Habit> = OnceLock::new();

pub fn select(name: &str) -> Option<()> {
    let mut all = SOUND.iter().copied().chain(MISTAKES.iter().map(|mistake| mistake.habit));
    HABIT.set(all.find(|habit| format!("{habit:?}") == name)?).ok()
}

pub fn habit() -> Habit {
    *HABIT.get().expect("a habit is selected first")
}
