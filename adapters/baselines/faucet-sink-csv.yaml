version: 1
known:
  append/big-gzip-no-final-newline: { verdict: corrupt, reason: "out.csv.gz: row 9001 has 3 cells, where the first line has 2" }
  append/cr: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/file-changed-between-runs: { verdict: corrupt, reason: "step 8: out.csv: row 1 is missing: `4,3`" }
  append/gzip-bom-crlf-no-final-newline: { verdict: corrupt, reason: "out.csv.gz: row 2 has 3 cells, where the first line has 2" }
  append/headerless-crlf-no-final-newline: { verdict: corrupt, reason: "out.csv: row 2 is missing: `q,1`" }
  append/last-row-past-64-kib: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,é,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,…` (150002 bytes)" }
  append/lone-empty-cell-last: { verdict: corrupt, reason: "out.csv: row 3 is missing: empty" }
  append/no-final-newline: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/no-final-newline-crlf: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/no-final-newline-empty-last-cell: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,`" }
  append/no-final-newline-gzip: { verdict: corrupt, reason: "out.csv.gz: row 1 has 3 cells, where the first line has 2" }
  append/no-final-newline-quoted-line-break: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,a\\n\"b\"\\n`" }
  append/no-final-newline-zstd: { verdict: corrupt, reason: "out.csv.zst: row 2 has 3 cells, where the first line has 2" }
  append/refusal-is-not-forgotten: { verdict: corrupt, reason: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  append/refuses-big-gzip-without-trailer: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-comma-file-with-tabs: { verdict: corrupt, reason: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
  append/refuses-gzip-bad-checksum: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-gzip-named-csv: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  append/refuses-gzip-torn-headerless: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-gzip-torn-in-body: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-gzip-torn-in-header: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-gzip-torn-in-trailer: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-gzip-trailing-text: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-before-final-newline: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-far-from-end: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-gzip: { verdict: corrupt, reason: "out.csv.gz: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-headerless: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-zstd: { verdict: corrupt, reason: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-repeated-name: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-repeated-unused-name: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-semicolon-file-under-warn: { verdict: corrupt, reason: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
  append/refuses-short-last-row: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-short-last-row-zstd: { verdict: corrupt, reason: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-tab-file-gzip: { verdict: corrupt, reason: "out.csv.gz: row 1 has a quote that is not escaped" }
  append/refuses-zstd-bad-checksum: { verdict: corrupt, reason: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-zstd-torn-frame: { verdict: corrupt, reason: "out.csv.zst: the new rows follow damaged data, so they cannot be read safely" }
  append/semicolon-file: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,5,q`" }
  append/zstd-bom-spans-frames: { verdict: corrupt, reason: "out.csv.zst: in row 2, `name` should be `b` but is empty" }
  batches/concurrent-appending: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/concurrent-between-flushes: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/concurrent-first: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/concurrent-gzip: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/concurrent-long-rows: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/concurrent-zstd: { verdict: corrupt, reason: "Concurrent writes race for the file", flaky: true }
  batches/no-columns-headerless: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/no-columns-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/no-columns-then-records: { verdict: corrupt, reason: "out.csv: in row 2, `a` should be `1` but has no column to be in" }
  delimiter/cr-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  delimiter/lf-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  delimiter/quote-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  faults/full-disk-flush-retried: { verdict: corrupt, reason: "out.csv: in row 102, `t` should be `second-new` but is `sec`" }
  faults/full-disk-then-small-batch: { verdict: corrupt, reason: "out.csv: rows 103 to 115 are missing, starting with `1002,new row 1002 of a large batch`" }
  faults/full-disk-zstd-replace-retried: { verdict: corrupt, reason: "out.csv.zst: zstd member 1 cannot be decoded: incomplete frame" }
  faults/tidy-after-empty-run: { verdict: corrupt, reason: "out.csv: row 1 should not be there" }
  faults/tidy-after-refused-append: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  flush/each-flush-is-visible-appending: { verdict: corrupt, reason: "step 4: out.csv: row 1 is missing: `1`" }
  late/error-outside-existing-header: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,a`" }
  paths/parents-created-with-no-records: { verdict: fail, reason: "data/day/out.csv: an empty file should be there" }
  paths/unwritable-with-no-records: { verdict: fail, reason: "step 2: the run had to be refused, but reported success" }
  quoting/bom-starts-first-name: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  quoting/bom-starts-headerless-file: { verdict: corrupt, reason: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  replace/empty-run-creates-file: { verdict: fail, reason: "new/out.csv: an empty file should be there" }
  replace/empty-run-empties-old-file: { verdict: corrupt, reason: "out.csv: row 1 should not be there" }
  replace/empty-run-gzip: { verdict: corrupt, reason: "out.csv.gz: row 1 should not be there" }
  replace/empty-run-keeps-symlink-and-permissions: { verdict: corrupt, reason: "real.csv: row 1 should not be there" }
  replace/empty-run-zstd: { verdict: corrupt, reason: "out.csv.zst: row 1 should not be there" }
