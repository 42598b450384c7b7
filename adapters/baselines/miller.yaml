version: 2
causes:
  - title: "Existing data is changed or deleted, as in \"LF is refused as the delimiter\""
    reason: ""
    scenarios:
      delimiter/cr-refused: { verdict: fail, damage: "unwanted-file e55e4f30", seen: "out.csv: this file should not exist" }
      delimiter/lf-refused: { verdict: corrupt, damage: "old-bytes 3d93e0a7", seen: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
      delimiter/quote-refused: { verdict: corrupt, damage: "old-bytes 3d93e0a7", seen: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  - title: "Fields are dropped, as in \"A first column name that starts with U+FEFF is quoted and kept\""
    reason: ""
    scenarios:
      quoting/bom-starts-appended-file: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
      quoting/bom-starts-first-name: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
      quoting/bom-starts-headerless-file: { verdict: corrupt, damage: "changed-value c8416b7b", seen: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  - title: "Null and another value are written alike"
    reason: ""
    scenarios:
      values/null-and-its-declared-word: { verdict: corrupt, damage: "like-null 18ceaf89", seen: "out.csv: in `t`, null and the text `null` are both written as `null`" }
  - title: "Rows are lost, as in \"In a one-column file an empty record is a pair of quotes\""
    reason: ""
    scenarios:
      quoting/lone-empty-name: { verdict: corrupt, damage: "missing-column 44436921", seen: "out.csv: the column with no name is missing" }
      quoting/lone-empty-string: { verdict: corrupt, damage: "missing-rows f3809722", seen: "out.csv: row 1 is missing: empty" }
      quoting/lone-missing: { verdict: corrupt, damage: "missing-rows b7f22eaf", seen: "out.csv: row 2 is missing: empty" }
  - title: "Rows have the wrong number of cells when a field first appears after the columns are fixed"
    reason: ""
    scenarios:
      late/never-silent: { verdict: corrupt, damage: "ragged-row b5896dd3", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      late/never-silent-after-many-records: { verdict: corrupt, damage: "ragged-row a301e622", seen: "out.csv: row 21001 has 2 cells, where the first line has 1" }
      late/never-silent-headerless: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      late/never-silent-in-place-of-another: { verdict: corrupt, flaky: true, reason: "On a schema change, its exit races with its last write" }
      late/never-silent-in-second-record: { verdict: corrupt, damage: "ragged-row 8f224fcd", seen: "out.csv: row 3 has 3 cells, where the first line has 2" }
      late/never-silent-twice: { verdict: corrupt, damage: "ragged-row 7bc48ec2", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
  - title: "Rows have the wrong number of cells when a record lacks a field"
    reason: ""
    scenarios:
      append/header-wider-than-first-batch: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      batches/empty-between-and-last: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/disjoint-records: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/eleven-hundred: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/empty-name: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/first-seen-across-records: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/headerless-union: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/names-differ-in-case: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/names-differ-in-unicode-form: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/names-special-in-javascript: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/new-key-in-record-10001: { verdict: corrupt, damage: "ragged-row 0ed7fe63", seen: "out.csv: row 10001 has 3 cells, where the first line has 2" }
      columns/new-key-in-record-1001: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/new-key-in-record-101: { verdict: corrupt, damage: "ragged-row d838c4f6", seen: "out.csv: row 101 has 3 cells, where the first line has 2" }
      columns/new-key-in-record-30000: { verdict: corrupt, damage: "ragged-row 10ca5a81", seen: "out.csv: row 30000 has 3 cells, where the first line has 2" }
      columns/null-key-counts: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      columns/placed-by-key: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/placed-by-key-in-large-batch: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/placed-by-key-in-later-batch: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/placed-by-key-past-256: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/similar-keys-swapped: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      columns/union: { verdict: corrupt, damage: "ragged-row b5896dd3", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      config/batch-size-one: { verdict: corrupt, damage: "ragged-row b8dcdda0", seen: "out.csv: row 2 has 2 cells, where the first line has 1" }
      rows/empty-records: { verdict: corrupt, damage: "missing-column 299b7a89", seen: "out.csv: the column `a` is missing" }
      values/empty-in-later-batch: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/missing-is-empty: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
  - title: "The header is repeated when appending to a file that has rows"
    reason: ""
    scenarios:
      append/adds-rows: { verdict: corrupt, damage: "repeated-header f0e3dc22", seen: "out.csv: the header is repeated as row 2" }
      append/backslash-before-closing-quote: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 2" }
      append/blank-last-line: { verdict: corrupt, damage: "repeated-header 336f5afc", seen: "out.csv: the header is repeated as row 2" }
      append/bom-before-quoted-name: { verdict: corrupt, damage: "changed-value 0736c644", seen: "out.csv: in row 2, `b,c` should be `3` but is `a`" }
      append/cr: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 2" }
      append/crlf: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 2" }
      append/crlf-across-64-kib: { verdict: corrupt, damage: "ragged-row 22d4771a", seen: "out.csv: row 2 has 1 cell, where the first line has 2" }
      append/crlf-header-only: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 1" }
      append/crlf-only-inside-quotes: { verdict: corrupt, damage: "repeated-header 3b152669", seen: "out.csv: the header is repeated as row 2" }
      append/empty-numeric-and-accented-names: { verdict: corrupt, damage: "lost-value 49752656", seen: "out.csv: in row 2, `größe` should be `4` but is empty" }
      append/feff-inside-quoted-name: { verdict: corrupt, damage: "changed-value e08ed41b", seen: "out.csv: in row 2, `\\u{feff}id` should be `3` but is `id`" }
      append/file-changed-between-runs: { verdict: corrupt, damage: "ragged-row 2bad4b5f", seen: "step 8: out.csv: row 1 has 3 cells, where the first line has 2" }
      append/first-row-gives-line-ending: { verdict: corrupt, damage: "repeated-header 6cbedb38", seen: "out.csv: the header is repeated as row 3" }
      append/header-only: { verdict: corrupt, damage: "changed-value 5befa857", seen: "out.csv: in row 1, `name` should be `a` but is `id`" }
      append/header-only-no-newline: { verdict: corrupt, damage: "ragged-row 7dfb192b", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      append/header-past-64-kib: { verdict: corrupt, damage: "ragged-row 22e92a26", seen: "out.csv: row 2 has 2 cells, where the first line has 3" }
      append/headerless-crlf-no-final-newline: { verdict: corrupt, damage: "ragged-row dd90bc56", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      append/last-row-past-64-kib: { verdict: corrupt, damage: "stray-quote fdf1f56c", seen: "out.csv: row 1 has a quote that is not escaped" }
      append/lf-only-inside-quotes: { verdict: corrupt, damage: "repeated-header e0041263", seen: "out.csv: the header is repeated as row 2" }
      append/lone-empty-cell-last: { verdict: corrupt, damage: "stray-quote 5ccd838c", seen: "out.csv: row 2 has a quote that is not escaped" }
      append/mixed-line-endings: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 3" }
      append/name-with-outer-spaces: { verdict: corrupt, damage: "repeated-header 6b0c619a", seen: "out.csv: the header is repeated as row 2" }
      append/names-are-exact: { verdict: corrupt, damage: "changed-value 13074bb5", seen: "out.csv: in row 2, `id` should be `5` but is ` id`" }
      append/needless-quotes-stay: { verdict: corrupt, damage: "changed-value d19876a5", seen: "out.csv: in row 2, `name` should be `b` but is `id`" }
      append/no-final-newline: { verdict: corrupt, damage: "ragged-row 42d0dbf0", seen: "out.csv: row 1 has 3 cells, where the first line has 2" }
      append/no-final-newline-crlf: { verdict: corrupt, damage: "ragged-row 42d0dbf0", seen: "out.csv: row 1 has 3 cells, where the first line has 2" }
      append/no-final-newline-empty-last-cell: { verdict: corrupt, damage: "ragged-row dbb2aaa6", seen: "out.csv: row 1 has 3 cells, where the first line has 2" }
      append/no-final-newline-quoted-line-break: { verdict: corrupt, damage: "stray-quote 8a996e23", seen: "out.csv: row 1 has a quote that is not escaped" }
      append/old-bytes-not-utf8: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 2" }
      append/one-column-named-with-semicolon: { verdict: corrupt, damage: "repeated-header 5a5ffe80", seen: "out.csv: the header is repeated as row 2" }
      append/other-delimiters-inside-names: { verdict: corrupt, damage: "changed-value 4709d8e7", seen: "out.csv: in row 2, `id` should be `6` but is `a;b;c`" }
      append/places-by-header: { verdict: corrupt, damage: "changed-value 47b7fb37", seen: "out.csv: in row 2, `qty` should be `20` but is `id`" }
      append/quote-inside-bare-cell: { verdict: corrupt, damage: "repeated-header 336f5afc", seen: "out.csv: the header is repeated as row 2" }
      append/quoted-header-names: { verdict: corrupt, damage: "changed-value 57f3c845", seen: "out.csv: in row 2, `e\\nf` should be `6` but is `a,b`" }
      append/refuses-comma-file-with-tabs: { verdict: corrupt, damage: "ragged-row 93a070ad", seen: "out.csv: row 2 has 2 cells, where the first line has 1" }
      append/refuses-gzip-named-csv: { verdict: corrupt, damage: "missing-column 4fc5c090", seen: "out.csv: in row 1, `id` should be `3` but has no column to be in" }
      append/refuses-open-quote: { verdict: corrupt, damage: "rows-after-damage f4659ca1", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, damage: "rows-after-damage 0eea46c5", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-before-final-newline: { verdict: corrupt, damage: "rows-after-damage ff8f7901", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-far-from-end: { verdict: corrupt, damage: "rows-after-damage 49a8dc7e", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-open-quote-headerless: { verdict: corrupt, damage: "rows-after-damage ff8f7901", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-repeated-name: { verdict: corrupt, damage: "rows-after-damage daebba16", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-repeated-unused-name: { verdict: corrupt, damage: "ragged-row 73dfb32f", seen: "out.csv: row 2 has 2 cells, where the first line has 4" }
      append/refuses-short-last-row: { verdict: corrupt, damage: "rows-after-damage f4659ca1", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, damage: "rows-after-damage 6e0144e1", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      append/semicolon-file: { verdict: corrupt, damage: "ragged-row 9059a96c", seen: "out.csv: row 1 has 3 cells, where the first line has 2" }
      append/short-row-with-line-ending: { verdict: corrupt, damage: "repeated-header 0cc957f3", seen: "out.csv: the header is repeated as row 2" }
      append/three-runs: { verdict: corrupt, damage: "ragged-row a1908695", seen: "out.csv: row 4 has 1 cell, where the first line has 2" }
      append/through-symlink: { verdict: corrupt, damage: "changed-value 5d91f2bc", seen: "real.csv: in row 2, `b` should be `4` but is `a`" }
      faults/each-call-fails-appending: { verdict: corrupt, damage: "repeated-header 2f3151d3", seen: "out.csv: the header is repeated as row 2" }
      faults/each-write-fails-appending: { verdict: corrupt, damage: "repeated-header 2f3151d3", seen: "out.csv: the header is repeated as row 2" }
      faults/full-disk-at-close: { verdict: corrupt, damage: "repeated-header a65ea25c", seen: "out.csv: the header is repeated as row 101" }
      faults/tidy-after-append: { verdict: corrupt, damage: "repeated-header 2f3151d3", seen: "out.csv: the header is repeated as row 2" }
      faults/tidy-after-refused-append: { verdict: corrupt, damage: "rows-after-damage daebba16", seen: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
      late/never-silent-outside-existing-header: { verdict: corrupt, damage: "ragged-row 1b503a6e", seen: "out.csv: row 2 has 3 cells, where the first line has 2" }
      values/every-kind-appended: { verdict: corrupt, damage: "ragged-row 7631c5b1", seen: "out.csv: row 2 has 9 cells, where the first line has 8" }
  - title: "Success is reported where an error is due, as in \"A first batch of only empty records is refused\""
    reason: ""
    scenarios:
      batches/array-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-headerless: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      batches/no-columns-refused: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
  - title: "Valid input is refused when the path leads through other folders"
    reason: ""
    scenarios:
      compression/folders-with-codec-suffixes: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/x.gz/y.zst/out: no such file or directory" }
      paths/parents-created-on-append: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/logs/today/out.csv: no such file or directory" }
      paths/parents-created-under-existing: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/data/dt=2026-03-08/hour=07/part.csv: no such file or directory" }
      paths/parents-created-with-no-records: { verdict: refused, damage: "refused 43888059", seen: "step 2: `close` refused valid input: exit status: 1: mlr: open {folder}/data/day/out.csv: no such file or directory" }
      paths/placeholders-not-expanded: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/$USER/${now.date}-%Y%m%d-{stream}-a%20b.csv: no such file or directory" }
      paths/spaces-and-unicode: { verdict: refused, damage: "refused 513d2fb7", seen: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/My Data/ Zürich 日本.CSV: no such file or directory" }
      replace/empty-run-creates-file: { verdict: refused, damage: "refused 43888059", seen: "step 2: `close` refused valid input: exit status: 1: mlr: open {folder}/new/out.csv: no such file or directory" }
  - title: "Valid input is refused, as in \"An empty array or object is not an empty cell, at any depth\""
    reason: ""
    scenarios:
      values/every-kind-in-later-batch: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/mixed-types: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/nested-arrays: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/nested-empty: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/nested-key-order: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
      values/types-change-between-batches: { verdict: refused, flaky: true, reason: "On a schema change, its exit races with its last write" }
