version: 1
known:
  append/empty-file-gzip: { verdict: refused, reason: "step 2: `write` refused valid input: Sink error: file sink: reading existing '{folder}/out.csv.gz': unexpected end of file" }
  append/feff-inside-quoted-name: { verdict: corrupt, reason: "out.csv: the header has `id` twice" }
  append/headerless: { verdict: refused, reason: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
  append/headerless-crlf-no-final-newline: { verdict: refused, reason: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
  append/headerless-missing-file: { verdict: refused, reason: "step 1: `open` refused valid input: Config error: file sink: `if_exists: append` cannot add to a CSV file without a header row (`csv.has_headers: false`): nothi" }
  append/refusal-is-not-forgotten: { verdict: corrupt, reason: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  append/refuses-comma-file-with-tabs: { verdict: corrupt, reason: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
  append/refuses-open-quote: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-before-final-newline: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-far-from-end: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-gzip: { verdict: corrupt, reason: "out.csv.gz: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-zstd: { verdict: corrupt, reason: "out.csv.zst: bytes that the sink did not write were changed or deleted" }
  append/refuses-repeated-name: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-repeated-unused-name: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-semicolon-file-under-warn: { verdict: corrupt, reason: "out.csv: in row 2, `x` should be `r` but has no column to be in" }
  append/refuses-semicolon-file-under-widen: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  append/refuses-short-last-row: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-short-last-row-gzip: { verdict: corrupt, reason: "out.csv.gz: bytes that the sink did not write were changed or deleted" }
  append/refuses-short-last-row-zstd: { verdict: corrupt, reason: "out.csv.zst: bytes that the sink did not write were changed or deleted" }
  append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-tab-file-gzip: { verdict: corrupt, reason: "out.csv.gz: in row 2, `x` should be `r` but has no column to be in" }
  append/through-symlink: { verdict: fail, reason: "out.csv: this should be a link to real.csv" }
  append/zstd-bom-spans-frames: { verdict: corrupt, reason: "out.csv.zst: in row 2, `name` should be `b` but is empty" }
  batches/no-columns-headerless: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/no-columns-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/no-columns-then-records: { verdict: fail, reason: "step 2: `write` had to fail, but reported success" }
  batches/refused-keeps-old-file: { verdict: corrupt, reason: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  compression/suffix-of-symlink: { verdict: fail, reason: "out.csv.gz: this should be a link to blob" }
  delimiter/cr-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  delimiter/lf-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  delimiter/quote-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  faults/tidy-after-empty-run: { verdict: fail, reason: "out.csv: an empty file should be there" }
  faults/tidy-after-refused-append: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  late/widen-first-name-starts-with-feff: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  late/widen-keeps-permissions: { verdict: fail, reason: "out.csv: the permissions are 644 instead of 660" }
  late/widen-through-symlink: { verdict: fail, reason: "out.csv: this should be a link to data/real.csv" }
  paths/parents-created-with-no-records: { verdict: fail, reason: "data/day/out.csv: an empty file should be there" }
  quoting/bom-starts-first-name: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  quoting/bom-starts-headerless-file: { verdict: corrupt, reason: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  replace/empty-run-after-empty-flush: { verdict: fail, reason: "out.csv: an empty file should be there" }
  replace/empty-run-creates-file: { verdict: fail, reason: "new/out.csv: an empty file should be there" }
  replace/empty-run-empties-old-file: { verdict: fail, reason: "out.csv: an empty file should be there" }
  replace/empty-run-gzip: { verdict: fail, reason: "out.csv.gz: an empty file should be there" }
  replace/empty-run-keeps-symlink-and-permissions: { verdict: corrupt, reason: "real.csv: row 1 should not be there" }
  replace/empty-run-zstd: { verdict: fail, reason: "out.csv.zst: an empty file should be there" }
  replace/keeps-permissions-past-umask: { verdict: fail, reason: "out.csv.gz: the permissions are 644 instead of 666" }
  replace/keeps-private-permissions: { verdict: fail, reason: "out.csv: the permissions are 644 instead of 600" }
  replace/through-dangling-symlink: { verdict: fail, reason: "out.csv: this should be a link to real.csv" }
  replace/through-symlink: { verdict: fail, reason: "out.csv: this should be a link to real.csv" }
  replace/through-symlink-chain: { verdict: fail, reason: "links/out.csv: this should be a link to ../data/latest.csv" }
