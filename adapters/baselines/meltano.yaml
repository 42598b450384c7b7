version: 2
causes:
  - title: "Fields are dropped, as in \"A first column name that starts with U+FEFF is quoted and kept\""
    reason: ""
    scenarios:
      quoting/bom-starts-appended-file: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
      quoting/bom-starts-first-name: { verdict: corrupt, damage: "missing-column e7e88b3f", seen: "out.csv: the column `\\u{feff}a` is missing" }
  - title: "Nested values are not written as JSON"
    reason: ""
    scenarios:
      values/every-kind-in-large-batch: { verdict: corrupt, damage: "not-json 9283911f", seen: "out.csv: in row 1, `e` should be `{\"k\":[1,\"p\"]}` but is `{'k': [1, 'p']}`" }
      values/every-kind-in-later-batch: { verdict: corrupt, damage: "not-json 341d7885", seen: "out.csv: in row 2, `e` should be `{\"k\":[1,\"p\"]}` but is `{'k': [1, 'p']}`" }
      values/nested-control-characters: { verdict: corrupt, damage: "not-json 961acac1", seen: "out.csv: in row 1, `m` should be `[\"\\\\u0000\\\\u0001\\\\u0012\"]` but is `['\\\\x00\\\\x01\\\\x12']`" }
      values/nested-depth-50: { verdict: corrupt, damage: "not-json 509acd87", seen: "out.csv: in row 1, `m` should be `{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\"…` (201 bytes) but is `{'k': [{'k': [{'k': [{'k': [{'k': [{'k':…` (226 bytes)" }
      values/nested-empty: { verdict: corrupt, damage: "not-json 99933436", seen: "out.csv: in row 1, `c` should be `[null]` but is `[None]`" }
      values/nested-escapes: { verdict: corrupt, damage: "not-json 20709760", seen: "out.csv: in row 1, `m` should be `{\"k\\\\\"\\\\n\":\"p\\\\\"q\\\\\\\\r\\\\ns\\\\r\\\\tt\"}` but is `{'k\"\\\\n': 'p\"q\\\\\\\\r\\\\ns\\\\r\\\\tt'}`" }
      values/nested-key-order: { verdict: corrupt, damage: "not-json 4a6b666e", seen: "out.csv: in row 1, `m` should be `{\"z\":1,\"a\":[{\"q\":2,\"b\":3}]}` but is `{'z': 1, 'a': [{'q': 2, 'b': 3}]}`" }
      values/nested-keys-special-in-javascript: { verdict: corrupt, damage: "not-json f66e7e6d", seen: "out.csv: in row 1, `m` should be `{\"b\":1,\"10\":2,\"2\":3,\"__proto__\":4,\"toJSON\":5}` but is `{'b': 1, '10': 2, '2': 3, '__proto__': 4, 'toJSON': 5}`" }
      values/nested-long-array: { verdict: corrupt, damage: "not-json 60f6777c", seen: "out.csv: in row 1, `m` should be `[\"v1\",\"v2\",\"v3\",\"v4\",\"v5\",\"v6\",\"v7\",\"v8\"…` (70900 bytes) but is `['v1', 'v2', 'v3', 'v4', 'v5', 'v6', 'v7…` (79900 bytes)" }
      values/nested-long-numbers: { verdict: corrupt, damage: "not-json 422c9dee", seen: "out.csv: in row 1, `m` should be `{\"n\":[123456789012345678901234567890,0.1234567890123456789]}` but is `{'n': [123456789012345678901234567890, Decimal('0.123456" }
      values/nested-numbers: { verdict: corrupt, damage: "not-json 354ee628", seen: "out.csv: in row 1, `m` should be `[0,-7,0.1,19.99,9007199254740993]` but is `[0, -7, Decimal('0.1'), Decimal('19.99'), 9007199254740993]`" }
      values/nested-object: { verdict: corrupt, damage: "not-json 048003b9", seen: "out.csv: in row 1, `m` should be `{\"ok\":true,\"u\":null,\"v\":[null,\"s\",false]}` but is `{'ok': True, 'u': None, 'v': [None, 's', False]}`" }
      values/nested-spacing: { verdict: corrupt, damage: "not-json 81124f46", seen: "out.csv: in row 1, `m` should be `{\"k 1\":[1,\" p, q: r \"],\"l\":[\"s\\\\\" t\\\\\\\\\",{}]}` but is `{'k 1': [1, ' p, q: r '], 'l': ['s\" t\\\\\\\\', {}]}`" }
      values/nested-unicode: { verdict: corrupt, damage: "not-json 05b3beec", seen: "out.csv: in row 1, `m` should be `{\"é\":\"€😀\"}` but is `{'é': '€😀'}`" }
  - title: "Rows are lost when appending to a file that has rows"
    reason: ""
    scenarios:
      append/adds-rows: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1`" }
      append/backslash-before-closing-quote: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,a,\\\\`" }
      append/blank-last-line: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2`" }
      append/bom-before-quoted-name: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2`" }
      append/cr: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/crlf: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/crlf-across-64-kib: { verdict: corrupt, damage: "missing-column 550fe0c2", seen: "out.csv: the column `kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk…` (65533 bytes) is missing" }
      append/crlf-only-inside-quotes: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1\\r\\n`" }
      append/empty-numeric-and-accented-names: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2,3`" }
      append/feff-inside-quoted-name: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2`" }
      append/file-changed-between-runs: { verdict: corrupt, damage: "missing-rows b49478b1", seen: "step 8: out.csv: row 1 is missing: `4,3`" }
      append/first-row-gives-line-ending: { verdict: corrupt, damage: "missing-rows ba705f70", seen: "out.csv: rows 1 to 2 are missing, starting with `1`" }
      append/header-past-64-kib: { verdict: corrupt, damage: "missing-column c8b53e77", seen: "out.csv: the column `kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk…` (70000 bytes) is missing" }
      append/header-wider-than-first-batch: { verdict: corrupt, damage: "ragged-row a9cea15e", seen: "out.csv: row 1 has 1 cell, where the first line has 3" }
      append/last-row-past-64-kib: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,é,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,…` (150002 bytes)" }
      append/lf-only-inside-quotes: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/lone-empty-cell-last: { verdict: corrupt, damage: "missing-rows 9a2e696e", seen: "out.csv: row 1 is missing: `a`" }
      append/mixed-line-endings: { verdict: corrupt, damage: "missing-rows ba705f70", seen: "out.csv: rows 1 to 2 are missing, starting with `p,0`" }
      append/name-with-outer-spaces: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2`" }
      append/names-are-exact: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2,3,4`" }
      append/needless-quotes-stay: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `a,1`" }
      append/no-final-newline: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/no-final-newline-crlf: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,1`" }
      append/no-final-newline-empty-last-cell: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,`" }
      append/no-final-newline-quoted-line-break: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q,a\\n\"b\"\\n`" }
      append/old-bytes-not-utf8: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `caf\\xe9,1`" }
      append/one-column-named-with-semicolon: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1`" }
      append/other-delimiters-inside-names: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2;3;4,5`" }
      append/places-by-header: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `10,1`" }
      append/quote-inside-bare-cell: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,5\" disk`" }
      append/quoted-header-names: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,2,3`" }
      append/refuses-gzip-named-csv: { verdict: fail, damage: "not-refused ceb7480a", seen: "step 3: the run had to be refused, but reported success" }
      append/refuses-open-quote: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-before-final-newline: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-open-quote-far-from-end: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-repeated-name: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-repeated-unused-name: { verdict: corrupt, damage: "missing-rows 6d4e9021", seen: "out.csv: row 1 is missing: `1,2,3`" }
      append/refuses-semicolon-file-under-widen: { verdict: corrupt, damage: "missing-rows 6d4e9021", seen: "out.csv: row 1 is missing: `q;1`" }
      append/refuses-short-last-row: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, damage: "old-bytes 6566add8", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      append/short-row-with-line-ending: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `q`" }
      append/three-runs: { verdict: corrupt, damage: "missing-column 5f82201c", seen: "out.csv: the column `a` is missing" }
      append/through-symlink: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "real.csv: row 1 is missing: `2,1`" }
      faults/each-call-fails-appending: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `0,old-row`" }
      faults/each-write-fails-appending: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `0,old-row`" }
      faults/full-disk-at-close: { verdict: corrupt, damage: "missing-rows 907e0b42", seen: "out.csv: rows 1 to 100 are missing, starting with `100,old-row`" }
      faults/tidy-after-append: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,old`" }
      faults/tidy-after-refused-append: { verdict: corrupt, damage: "old-bytes 062577e5", seen: "out.csv: bytes that the sink did not write were changed or deleted" }
      late/never-silent-outside-existing-header: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,a`" }
      late/widen-existing-cr: { verdict: corrupt, damage: "missing-column 04ccfb58", seen: "out.csv: the column `name` is missing" }
      late/widen-existing-file: { verdict: corrupt, damage: "missing-column 04ccfb58", seen: "out.csv: the column `name` is missing" }
      late/widen-existing-no-final-newline: { verdict: corrupt, damage: "missing-column 04ccfb58", seen: "out.csv: the column `name` is missing" }
      late/widen-existing-not-utf8: { verdict: corrupt, damage: "missing-column 27a55329", seen: "out.csv: the column `name` is missing" }
      late/widen-keeps-permissions: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "out.csv: row 1 is missing: `1,`" }
      late/widen-through-symlink: { verdict: corrupt, damage: "missing-rows c9e77ee9", seen: "data/real.csv: row 1 is missing: `1,`" }
      values/every-kind-appended: { verdict: corrupt, damage: "changed-value 44a5d242", seen: "out.csv: in row 1, `a` should be `1` but is `x,\"y\"\\r\\nz`" }
  - title: "Rows have the wrong number of cells when a field first appears after the columns are fixed"
    reason: ""
    scenarios:
      late/never-silent: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/never-silent-after-many-records: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/never-silent-in-place-of-another: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/never-silent-in-second-record: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/never-silent-twice: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/widen-gives-no-warning: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/widen-ignores-replaced-file: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/widen-in-each-of-fifty-batches: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 51" }
      late/widen-last-record-of-big-batch: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/widen-new-columns-go-last: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 4" }
      late/widen-null-field: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/widen-pads-earlier-rows: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/widen-quoted-name-before-flush: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 2" }
      late/widen-same-key-count: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 2 cells, where the first line has 3" }
      late/widen-twice-before-a-flush: { verdict: corrupt, damage: "ragged-row 2fe67d8a", seen: "out.csv: row 1 has 1 cell, where the first line has 4" }
