version: 2
causes:
  - title: "A full disk costs rows, or leaves torn ones when a run flushes"
    reason: ""
    scenarios:
      faults/each-sync-fails-between-flushes: { verdict: corrupt, damage: "failed-sync e853870b", seen: "out.csv: a sync of out.csv failed with EIO, and its unsynced data was dropped: in row 1, `id` should be `1` but has no column to be in" }
      faults/each-write-fails-between-flushes: { verdict: corrupt, damage: "failed-write 1cf68dc6", seen: "out.csv: a write to out.csv was cut short, and the next failed with ENOSPC: row 2 should not be there" }
      faults/full-disk-flush-retried: { verdict: corrupt, damage: "changed-value 2914911e", seen: "out.csv: in row 102, `t` should be `second-new` but is `sec`" }
      faults/full-disk-flush-then-close: { verdict: corrupt, damage: "changed-value 809c220f", seen: "out.csv: in row 3, `t` should be `new row 1002 of a large batch` but is `new row 1002 of a la`" }
      faults/full-disk-second-flush-then-close: { verdict: corrupt, damage: "changed-value 3a2f1821", seen: "out.csv: in row 58, `t` should be `new row 1056 of a large batch` but is `new row 1056 of a la`" }
      faults/full-disk-then-small-batch: { verdict: corrupt, damage: "missing-rows d6798dfe", seen: "out.csv: rows 103 to 115 are missing, starting with `1002,new row 1002 of a large batch`" }
      faults/full-disk-zstd-replace-retried: { verdict: corrupt, damage: "undecodable f0aa72fb", seen: "out.csv.zst: zstd member 1 cannot be decoded: incomplete frame" }
      power/failed-sync: { verdict: corrupt, damage: "failed-sync e853870b", seen: "out.csv: a sync of out.csv failed with EIO, and its unsynced data was dropped: in row 1, `id` should be `1` but has no column to be in" }
      power/failed-sync-posix: { verdict: corrupt, damage: "failed-sync e853870b", seen: "out.csv: a sync of out.csv failed with EIO, and its unsynced data was dropped: in row 1, `id` should be `1` but has no column to be in" }
  - title: "A run with no records leaves the old rows in the file"
    reason: ""
    scenarios:
      faults/tidy-after-empty-run: { verdict: corrupt, damage: "extra-row ab251cb1", seen: "out.csv: row 1 should not be there" }
      paths/parents-created-with-no-records: { verdict: fail, damage: "no-file 502126b3", seen: "data/day/out.csv: an empty file should be there" }
      paths/unwritable-with-no-records: { verdict: fail, damage: "not-refused dc02e7e4", seen: "step 2: the run had to be refused, but reported success" }
      replace/empty-run-creates-file: { verdict: fail, damage: "no-file 502126b3", seen: "new/out.csv: an empty file should be there" }
      replace/empty-run-empties-old-file: { verdict: corrupt, damage: "extra-row cda51347", seen: "out.csv: row 1 should not be there" }
      replace/empty-run-gzip: { verdict: corrupt, damage: "extra-row ab251cb1", seen: "out.csv.gz: row 1 should not be there" }
      replace/empty-run-keeps-symlink-and-permissions: { verdict: corrupt, damage: "extra-row ab251cb1", seen: "real.csv: row 1 should not be there" }
      replace/empty-run-zstd: { verdict: corrupt, damage: "extra-row ab251cb1", seen: "out.csv.zst: row 1 should not be there" }
  - title: "Fields are dropped, as in \"A first column name that starts with U+FEFF is quoted and kept\""
    reason: ""
    scenarios:
      quoting/bom-starts-first-name: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
  - title: "Fields are dropped, as in \"After a batch with no column is refused, the next sets the columns and no empty row remains\""
    reason: ""
    scenarios:
      batches/no-columns-headerless: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-then-records: { verdict: corrupt, damage: "missing-column 432674d0", seen: "out.csv: in row 2, `a` should be `1` but has no column to be in" }
  - title: "Other failures"
    reason: "Concurrent writes race for the file"
    scenarios:
      batches/concurrent-appending: { verdict: corrupt, flaky: true }
      batches/concurrent-between-flushes: { verdict: corrupt, flaky: true }
  - title: "Rows are appended to a file that cannot take them safely"
    reason: ""
    scenarios:
      append/refuses-big-gzip-without-trailer: { verdict: corrupt, damage: "rows-after-damage 7e63ef3e", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-comma-file-with-tabs: { verdict: corrupt, damage: "missing-column 0c8fd2a1", seen: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
      append/refuses-gzip-bad-checksum: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-gzip-named-csv: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      append/refuses-gzip-torn-headerless: { verdict: corrupt, damage: "rows-after-damage c0d6247c", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-gzip-torn-in-body: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-gzip-torn-in-header: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-gzip-torn-in-trailer: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-gzip-trailing-text: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-before-final-newline: { verdict: corrupt, damage: "rows-after-damage ff8f7901", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-far-from-end: { verdict: corrupt, damage: "rows-after-damage 49a8dc7e", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-gzip: { verdict: corrupt, damage: "rows-after-damage f4659ca1", seen: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-headerless: { verdict: corrupt, damage: "rows-after-damage ff8f7901", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-zstd: { verdict: corrupt, damage: "rows-after-damage 5333c74d", seen: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-repeated-name: { verdict: corrupt, damage: "rows-after-damage daebba16", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-repeated-unused-name: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      append/refuses-semicolon-file-under-warn: { verdict: corrupt, damage: "missing-column 0c8fd2a1", seen: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
      append/refuses-short-last-row-zstd: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-tab-file-gzip: { verdict: corrupt, damage: "stray-quote 942f7cc3", seen: "out.csv.gz: row 1 has a quote that is not escaped" }
      append/refuses-zstd-bad-checksum: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-zstd-torn-frame: { verdict: corrupt, damage: "rows-after-damage d8ad0644", seen: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
  - title: "Rows are lost when batches are written at once"
    reason: "Concurrent writes race for the file"
    scenarios:
      batches/concurrent-first: { verdict: corrupt, flaky: true }
      batches/concurrent-gzip: { verdict: corrupt, flaky: true }
      batches/concurrent-long-rows: { verdict: corrupt, flaky: true }
      batches/concurrent-zstd: { verdict: corrupt, flaky: true }
  - title: "Rows are lost when the file's last row has no line ending"
    reason: ""
    scenarios:
      append/big-gzip-no-final-newline: { verdict: corrupt, damage: "ragged-row b2d326a2", seen: "out.csv.gz: row 9001 has 3 cells, where the first line has 2" }
      append/cr: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/file-changed-between-runs: { verdict: corrupt, damage: "missing-rows b49478b1", seen: "step 8: out.csv: row 1 is missing: `4,3`" }
      append/gzip-bom-crlf-no-final-newline: { verdict: corrupt, damage: "ragged-row a7feb276", seen: "out.csv.gz: row 2 has 3 cells, where the first line has 2" }
      append/headerless-crlf-no-final-newline: { verdict: corrupt, damage: "missing-rows b7f22eaf", seen: "out.csv: row 2 is missing: `q,1`" }
      append/last-row-past-64-kib: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,é,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,…` (150002 bytes)" }
      append/lone-empty-cell-last: { verdict: corrupt, damage: "missing-rows 479755ce", seen: "out.csv: row 3 is missing: empty" }
      append/no-final-newline: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/no-final-newline-crlf: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/no-final-newline-empty-last-cell: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,`" }
      append/no-final-newline-gzip: { verdict: corrupt, damage: "ragged-row 04b861a7", seen: "out.csv.gz: row 1 has 3 cells, where the first line has 2" }
      append/no-final-newline-quoted-line-break: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,a\\n\"b\"\\n`" }
      append/no-final-newline-zstd: { verdict: corrupt, damage: "ragged-row dd90bc56", seen: "out.csv.zst: row 2 has 3 cells, where the first line has 2" }
      append/refusal-is-not-forgotten: { verdict: corrupt, damage: "old-bytes 588e657f", seen: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
      append/refuses-open-quote: { verdict: corrupt, damage: "old-bytes 062577e5", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, damage: "old-bytes 062577e5", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-short-last-row: { verdict: corrupt, damage: "old-bytes fc913f2b", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, damage: "old-bytes fc913f2b", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/semicolon-file: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,5,q`" }
      faults/tidy-after-refused-append: { verdict: corrupt, damage: "old-bytes c5f61b47", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      flush/each-flush-is-visible-appending: { verdict: corrupt, damage: "missing-rows d47659d8", seen: "step 4: out.csv: row 1 is missing: `1`" }
      late/error-outside-existing-header: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,a`" }
  - title: "Texts are changed"
    reason: ""
    scenarios:
      append/zstd-bom-spans-frames: { verdict: corrupt, damage: "lost-value 60b4b1f8", seen: "out.csv.zst: in row 2, `name` should be `b` but is empty" }
      quoting/bom-starts-headerless-file: { verdict: corrupt, damage: "changed-value c8416b7b", seen: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  - title: "A folder is not synced, so a power cut undoes a file's new name"
    reason: ""
    scenarios:
      power/new-folders-posix: { verdict: fail, damage: "unsynced-folder 5fb55492", seen: "a/b/out.csv: the sink made the folder a and had not synced its folder; after a power cut here a is missing (as POSIX allows, though ext4's defaults do not): row" }
  - title: "Success is reported where an error is due when replacing a file and the delimiter is not a comma"
    reason: ""
    scenarios:
      delimiter/cr-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      delimiter/lf-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      delimiter/quote-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
