version: 2
causes:
  - title: "A folder is not synced, so a power cut undoes a file's new name"
    reason: ""
    scenarios:
      power/failed-sync: { verdict: corrupt, damage: "unsynced-folder b1aa287f", seen: "out.csv: an open of the folder failed with EIO; the sink renamed out.csv.faucet-tmp to out.csv and had not synced its folder; after a power cut here out.csv is " }
      power/failed-sync-posix: { verdict: corrupt, damage: "unsynced-folder b1aa287f", seen: "out.csv: an open of the folder failed with EIO; the sink renamed out.csv.faucet-tmp to out.csv and had not synced its folder; after a power cut here out.csv is " }
      power/new-folders-posix: { verdict: fail, damage: "unsynced-folder 5fb55492", seen: "a/b/out.csv: the sink made the folder a and had not synced its folder; after a power cut here a is missing (as POSIX allows, though ext4's defaults do not): row" }
  - title: "A run with no records leaves the old rows in the file when the path is a symbolic link"
    reason: ""
    scenarios:
      append/through-symlink: { verdict: fail, damage: "file-type 5751e64f", seen: "out.csv: this should be a link to real.csv" }
      compression/suffix-of-symlink: { verdict: fail, damage: "file-type 5751e64f", seen: "out.csv.gz: this should be a link to blob" }
      late/widen-keeps-permissions: { verdict: fail, damage: "permissions 072111b1", seen: "out.csv: the permissions are 644 instead of 660" }
      late/widen-through-symlink: { verdict: fail, damage: "file-type 5751e64f", seen: "out.csv: this should be a link to data/real.csv" }
      replace/empty-run-keeps-symlink-and-permissions: { verdict: corrupt, damage: "extra-row ab251cb1", seen: "real.csv: row 1 should not be there" }
      replace/keeps-permissions-past-umask: { verdict: fail, damage: "permissions 072111b1", seen: "out.csv.gz: the permissions are 644 instead of 666" }
      replace/keeps-private-permissions: { verdict: fail, damage: "permissions 072111b1", seen: "out.csv: the permissions are 644 instead of 600" }
      replace/through-dangling-symlink: { verdict: fail, damage: "file-type 5751e64f", seen: "out.csv: this should be a link to real.csv" }
      replace/through-symlink: { verdict: fail, damage: "file-type 5751e64f", seen: "out.csv: this should be a link to real.csv" }
      replace/through-symlink-chain: { verdict: fail, damage: "file-type 5751e64f", seen: "links/out.csv: this should be a link to ../data/latest.csv" }
  - title: "Existing data is changed or deleted, as in \"A refused first batch and a flush leave an existing file alone\""
    reason: ""
    scenarios:
      batches/refused-keeps-old-file: { verdict: corrupt, damage: "old-bytes 3d93e0a7", seen: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  - title: "Fields are dropped, as in \"A first column name that starts with U+FEFF is quoted and kept\""
    reason: ""
    scenarios:
      append/feff-inside-quoted-name: { verdict: corrupt, damage: "repeated-column 36c1690a", seen: "out.csv: the header has `id` twice" }
      late/widen-first-name-starts-with-feff: { verdict: corrupt, damage: "missing-column 37d69cc7", seen: "out.csv: the column `\\u{feff}a` is missing" }
      quoting/bom-starts-first-name: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
  - title: "Rows are appended to a file that cannot take them safely"
    reason: ""
    scenarios:
      append/refusal-is-not-forgotten: { verdict: corrupt, damage: "old-bytes a61af479", seen: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
      append/refuses-comma-file-with-tabs: { verdict: corrupt, damage: "missing-column 0c8fd2a1", seen: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
      append/refuses-open-quote: { verdict: corrupt, damage: "old-bytes d3f16001", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, damage: "rows-after-damage 0eea46c5", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-before-final-newline: { verdict: corrupt, damage: "rows-after-damage ff8f7901", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-far-from-end: { verdict: corrupt, damage: "rows-after-damage 49a8dc7e", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-gzip: { verdict: corrupt, damage: "old-bytes e93e81a2", seen: "out.csv.gz: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-zstd: { verdict: corrupt, damage: "old-bytes 4e68da4e", seen: "out.csv.zst: bytes that the sink did not write were changed or deleted" }
      append/refuses-repeated-name: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-repeated-unused-name: { verdict: corrupt, damage: "ragged-row 1ebdac99", seen: "out.csv: row 1 has 4 cells, where the first line has 3" }
      append/refuses-semicolon-file-under-warn: { verdict: corrupt, damage: "missing-column 0c8fd2a1", seen: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
      append/refuses-semicolon-file-under-widen: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      append/refuses-short-last-row: { verdict: corrupt, damage: "rows-after-damage f4659ca1", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-short-last-row-gzip: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv.gz: bytes that the sink did not write were changed or deleted" }
      append/refuses-short-last-row-zstd: { verdict: corrupt, damage: "old-bytes c5f61b47", seen: "out.csv.zst: bytes that the sink did not write were changed or deleted" }
      append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, damage: "rows-after-damage 6e0144e1", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-tab-file-gzip: { verdict: corrupt, damage: "missing-column 0c8fd2a1", seen: "out.csv.gz: in row 2, `x` should be `r` but has no column to be in" }
      faults/tidy-after-refused-append: { verdict: corrupt, damage: "old-bytes ede70c7b", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
  - title: "Texts are changed"
    reason: ""
    scenarios:
      append/zstd-bom-spans-frames: { verdict: corrupt, damage: "lost-value 60b4b1f8", seen: "out.csv.zst: in row 2, `name` should be `b` but is empty" }
      quoting/bom-starts-headerless-file: { verdict: corrupt, damage: "changed-value c8416b7b", seen: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  - title: "Success is reported where an error is due when replacing a file and the delimiter is not a comma"
    reason: ""
    scenarios:
      delimiter/cr-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      delimiter/lf-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      delimiter/quote-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
  - title: "Success is reported where an error is due, as in \"A first batch of only empty records is refused\""
    reason: ""
    scenarios:
      batches/no-columns-headerless: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-then-records: { verdict: fail, damage: "not-refused dc02e7e4", seen: "step 2: `write` had to fail, but reported success" }
  - title: "The file is missing when a run has no records"
    reason: ""
    scenarios:
      faults/tidy-after-empty-run: { verdict: fail, damage: "no-file 502126b3", seen: "out.csv: an empty file should be there" }
      paths/parents-created-with-no-records: { verdict: fail, damage: "no-file 502126b3", seen: "data/day/out.csv: an empty file should be there" }
      replace/empty-run-after-empty-flush: { verdict: fail, damage: "no-file 502126b3", seen: "out.csv: an empty file should be there" }
      replace/empty-run-creates-file: { verdict: fail, damage: "no-file 502126b3", seen: "new/out.csv: an empty file should be there" }
      replace/empty-run-empties-old-file: { verdict: fail, damage: "no-file 502126b3", seen: "out.csv: an empty file should be there" }
      replace/empty-run-gzip: { verdict: fail, damage: "no-file 502126b3", seen: "out.csv.gz: an empty file should be there" }
      replace/empty-run-zstd: { verdict: fail, damage: "no-file 502126b3", seen: "out.csv.zst: an empty file should be there" }
  - title: "Valid input is refused when appending and there is no header"
    reason: ""
    scenarios:
      append/empty-file-gzip: { verdict: refused, damage: "refused 43888059", seen: "step 2: `write` refused valid input: Sink error: file sink: reading existing '{folder}/out.csv.gz': unexpected end of file" }
      append/headerless: { verdict: refused, damage: "refused fb34e73c", seen: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
      append/headerless-crlf-no-final-newline: { verdict: refused, damage: "refused fb34e73c", seen: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
      append/headerless-missing-file: { verdict: refused, damage: "refused fb34e73c", seen: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
