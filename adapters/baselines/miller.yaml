version: 1
known:
  append/adds-rows: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/backslash-before-closing-quote: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/blank-last-line: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/bom-before-quoted-name: { verdict: corrupt, reason: "out.csv: in row 2, `b,c` should be `3` but is `a`" }
  append/cr: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/crlf: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/crlf-across-64-kib: { verdict: corrupt, reason: "out.csv: row 2 has 1 cell, where the first line has 2" }
  append/crlf-header-only: { verdict: corrupt, reason: "out.csv: the header is repeated as row 1" }
  append/crlf-only-inside-quotes: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/empty-numeric-and-accented-names: { verdict: corrupt, reason: "out.csv: in row 2, `größe` should be `4` but is empty" }
  append/feff-inside-quoted-name: { verdict: corrupt, reason: "out.csv: in row 2, `\\u{feff}id` should be `3` but is `id`" }
  append/file-changed-between-runs: { verdict: corrupt, reason: "step 8: out.csv: row 1 has 3 cells, where the first line has 2" }
  append/first-row-gives-line-ending: { verdict: corrupt, reason: "out.csv: the header is repeated as row 3" }
  append/header-only: { verdict: corrupt, reason: "out.csv: in row 1, `name` should be `a` but is `id`" }
  append/header-only-no-newline: { verdict: corrupt, reason: "out.csv: row 1 has 2 cells, where the first line has 3" }
  append/header-past-64-kib: { verdict: corrupt, reason: "out.csv: row 2 has 2 cells, where the first line has 3" }
  append/header-wider-than-first-batch: { verdict: refused, reason: "step 4: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"b\"; current keys \"a,c\"", flaky: true }
  append/headerless-crlf-no-final-newline: { verdict: corrupt, reason: "out.csv: row 2 has 3 cells, where the first line has 2" }
  append/last-row-past-64-kib: { verdict: corrupt, reason: "out.csv: row 1 has a quote that is not escaped" }
  append/lf-only-inside-quotes: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/lone-empty-cell-last: { verdict: corrupt, reason: "out.csv: row 2 has a quote that is not escaped" }
  append/mixed-line-endings: { verdict: corrupt, reason: "out.csv: the header is repeated as row 3" }
  append/name-with-outer-spaces: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/names-are-exact: { verdict: corrupt, reason: "out.csv: in row 2, `id` should be `5` but is ` id`" }
  append/needless-quotes-stay: { verdict: corrupt, reason: "out.csv: in row 2, `name` should be `b` but is `id`" }
  append/no-final-newline: { verdict: corrupt, reason: "out.csv: row 1 has 3 cells, where the first line has 2" }
  append/no-final-newline-crlf: { verdict: corrupt, reason: "out.csv: row 1 has 3 cells, where the first line has 2" }
  append/no-final-newline-empty-last-cell: { verdict: corrupt, reason: "out.csv: row 1 has 3 cells, where the first line has 2" }
  append/no-final-newline-quoted-line-break: { verdict: corrupt, reason: "out.csv: row 1 has a quote that is not escaped" }
  append/old-bytes-not-utf8: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/one-column-named-with-semicolon: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/other-delimiters-inside-names: { verdict: corrupt, reason: "out.csv: in row 2, `id` should be `6` but is `a;b;c`" }
  append/places-by-header: { verdict: corrupt, reason: "out.csv: in row 2, `qty` should be `20` but is `id`" }
  append/quote-inside-bare-cell: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/quoted-header-names: { verdict: corrupt, reason: "out.csv: in row 2, `e\\nf` should be `6` but is `a,b`" }
  append/refuses-comma-file-with-tabs: { verdict: corrupt, reason: "out.csv: row 2 has 2 cells, where the first line has 1" }
  append/refuses-gzip-named-csv: { verdict: corrupt, reason: "out.csv: in row 1, `id` should be `3` but has no column to be in" }
  append/refuses-open-quote: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-before-final-newline: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-far-from-end: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-open-quote-headerless: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-repeated-name: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-repeated-unused-name: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-short-last-row: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  append/semicolon-file: { verdict: corrupt, reason: "out.csv: row 1 has 3 cells, where the first line has 2" }
  append/short-row-with-line-ending: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  append/three-runs: { verdict: corrupt, reason: "out.csv: row 4 has 1 cell, where the first line has 2" }
  append/through-symlink: { verdict: corrupt, reason: "real.csv: in row 2, `b` should be `4` but is `a`" }
  batches/array-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/empty-between-and-last: { verdict: refused, reason: "step 6: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b\"; current keys \"b\"", flaky: true }
  batches/no-columns-headerless: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  batches/no-columns-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  columns/disjoint-records: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b\"; current keys \"a,c\"", flaky: true }
  columns/eleven-hundred: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"c1001,c1002,c1003,c1004,c1005,c1006,c1007,c1008,c1009,c1010,c1011,c1012", flaky: true }
  columns/empty-name: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \",a\"; current keys \"a,\"", flaky: true }
  columns/first-seen-across-records: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"m,d\"; current keys \"z,m,a\"", flaky: true }
  columns/headerless-union: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b\"; current keys \"c,b,a\"", flaky: true }
  columns/names-differ-in-case: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"ID,Id,id\"; current keys \"id\"", flaky: true }
  columns/names-differ-in-unicode-form: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"e\\u{301},é,😀\"; current keys \"é\"", flaky: true }
  columns/names-special-in-javascript: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"__proto__,constructor,hasOwnProperty,id,length,toString\"; current keys ", flaky: true }
  columns/new-key-in-record-10001: { verdict: corrupt, reason: "out.csv: row 10001 has 3 cells, where the first line has 2" }
  columns/new-key-in-record-1001: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b\"; current keys \"a,c\"", flaky: true }
  columns/new-key-in-record-101: { verdict: corrupt, reason: "out.csv: row 101 has 3 cells, where the first line has 2" }
  columns/new-key-in-record-30000: { verdict: corrupt, reason: "out.csv: row 30000 has 3 cells, where the first line has 2" }
  columns/null-key-counts: { verdict: corrupt, reason: "out.csv: row 2 has 3 cells, where the first line has 2" }
  columns/placed-by-key: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 2: mlr: CSV schema change: first keys \"a,b,c,d\"; current keys \"d,c,b,a\"", flaky: true }
  columns/placed-by-key-in-large-batch: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b\"; current keys \"b,a\"", flaky: true }
  columns/placed-by-key-in-later-batch: { verdict: refused, reason: "step 4: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b,c\"; current keys \"c,a,b\"", flaky: true }
  columns/placed-by-key-past-256: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"c100,c101,c102,c103,c104,c105,c106,c107,c108,c109,c110,c111,c112,c113,c", flaky: true }
  columns/similar-keys-swapped: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 2: mlr: CSV schema change: first keys \"a,ab,bc,c,customer_address_1_city,customer_address_2_city\"; current key", flaky: true }
  columns/union: { verdict: corrupt, reason: "out.csv: row 2 has 3 cells, where the first line has 2" }
  compression/folders-with-codec-suffixes: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/x.gz/y.zst/out: no such file or directory" }
  config/batch-size-one: { verdict: corrupt, reason: "out.csv: row 2 has 2 cells, where the first line has 1" }
  delimiter/cr-refused: { verdict: fail, reason: "out.csv: this file should not exist" }
  delimiter/lf-refused: { verdict: corrupt, reason: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  delimiter/quote-refused: { verdict: corrupt, reason: "out.csv: the file had to stay as it was, but its old content is changed or gone" }
  faults/full-disk-at-close: { verdict: corrupt, reason: "out.csv: the header is repeated as row 101" }
  faults/tidy-after-append: { verdict: corrupt, reason: "out.csv: the header is repeated as row 2" }
  faults/tidy-after-refused-append: { verdict: corrupt, reason: "out.csv: the new rows follow damaged data, so they cannot be read safely" }
  paths/parents-created-on-append: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/logs/today/out.csv: no such file or directory" }
  paths/parents-created-under-existing: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/data/dt=2026-03-08/hour=07/part.csv: no such file or directory" }
  paths/parents-created-with-no-records: { verdict: refused, reason: "step 2: `close` refused valid input: exit status: 1: mlr: open {folder}/data/day/out.csv: no such file or directory" }
  paths/placeholders-not-expanded: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/$USER/${now.date}-%Y%m%d-{stream}-a%20b.csv: no such file or directory" }
  paths/spaces-and-unicode: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: open {folder}/My Data/ Zürich 日本.CSV: no such file or directory" }
  quoting/bom-starts-appended-file: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  quoting/bom-starts-first-name: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  quoting/bom-starts-headerless-file: { verdict: corrupt, reason: "out.csv: in row 1, `a` should be `\\u{feff}p` but is `p`" }
  quoting/lone-empty-name: { verdict: corrupt, reason: "out.csv: the column with no name is missing" }
  quoting/lone-empty-string: { verdict: corrupt, reason: "out.csv: row 1 is missing: empty" }
  quoting/lone-missing: { verdict: corrupt, reason: "out.csv: row 2 is missing: empty" }
  replace/empty-run-creates-file: { verdict: refused, reason: "step 2: `close` refused valid input: exit status: 1: mlr: open {folder}/new/out.csv: no such file or directory" }
  rows/empty-records: { verdict: corrupt, reason: "out.csv: the column `a` is missing" }
  values/empty-in-later-batch: { verdict: refused, reason: "step 4: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b,c\"; current keys \"b\"", flaky: true }
  values/every-kind-appended: { verdict: corrupt, reason: "out.csv: row 2 has 9 cells, where the first line has 8" }
  values/every-kind-in-later-batch: { verdict: refused, reason: "step 4: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b,c,d,e,f,g,h\"; current keys \"a,b,c,d,e.k.1,e.k.2,f,g,h\"", flaky: true }
  values/missing-is-empty: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 2: mlr: CSV schema change: first keys \"a,b,c\"; current keys \"b,c\"", flaky: true }
  values/mixed-types: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"id,v\"; current keys \"id,v.1\"", flaky: true }
  values/nested-arrays: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"id,m.1,m.2,m.3,m.4\"; current keys \"id,m.1.1,m.2.1,m.2.2\"", flaky: true }
  values/nested-empty: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b,c.1\"; current keys \"a.1,b.k,c.1\"", flaky: true }
  values/nested-key-order: { verdict: refused, reason: "step 3: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"id,m.z,m.a.1.q,m.a.1.b\"; current keys \"id,m.a.1.b,m.a.1.q,m.z\"", flaky: true }
  values/types-change-between-batches: { verdict: refused, reason: "step 4: `close` refused valid input: exit status: 1: mlr: CSV schema change: first keys \"a,b,c,d\"; current keys \"a,b,c.1,d\"", flaky: true }
