version: 1
known:
  append/adds-rows: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1`" }
  append/backslash-before-closing-quote: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,a,\\\\`" }
  append/blank-last-line: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2`" }
  append/bom-before-quoted-name: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2`" }
  append/cr: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/crlf: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/crlf-across-64-kib: { verdict: corrupt, reason: "out.csv: the column `kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk…` (65533 bytes) is missing" }
  append/crlf-only-inside-quotes: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1\\r\\n`" }
  append/empty-numeric-and-accented-names: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2,3`" }
  append/feff-inside-quoted-name: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2`" }
  append/file-changed-between-runs: { verdict: corrupt, reason: "step 8: out.csv: row 1 is missing: `4,3`" }
  append/first-row-gives-line-ending: { verdict: corrupt, reason: "out.csv: rows 1 to 2 are missing, starting with `1`" }
  append/header-past-64-kib: { verdict: corrupt, reason: "out.csv: the column `kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk…` (70000 bytes) is missing" }
  append/header-wider-than-first-batch: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 3" }
  append/last-row-past-64-kib: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,é,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,,\\né,…` (150002 bytes)" }
  append/lf-only-inside-quotes: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/lone-empty-cell-last: { verdict: corrupt, reason: "out.csv: row 1 is missing: `a`" }
  append/mixed-line-endings: { verdict: corrupt, reason: "out.csv: rows 1 to 2 are missing, starting with `p,0`" }
  append/name-with-outer-spaces: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2`" }
  append/names-are-exact: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2,3,4`" }
  append/needless-quotes-stay: { verdict: corrupt, reason: "out.csv: row 1 is missing: `a,1`" }
  append/no-final-newline: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/no-final-newline-crlf: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,1`" }
  append/no-final-newline-empty-last-cell: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,`" }
  append/no-final-newline-quoted-line-break: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q,a\\n\"b\"\\n`" }
  append/old-bytes-not-utf8: { verdict: corrupt, reason: "out.csv: row 1 is missing: `caf\\xe9,1`" }
  append/one-column-named-with-semicolon: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1`" }
  append/other-delimiters-inside-names: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2;3;4,5`" }
  append/places-by-header: { verdict: corrupt, reason: "out.csv: row 1 is missing: `10,1`" }
  append/quote-inside-bare-cell: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,5\" disk`" }
  append/quoted-header-names: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,2,3`" }
  append/refuses-gzip-named-csv: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  append/refuses-open-quote: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-after-doubled-quote: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-before-final-newline: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-open-quote-far-from-end: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-repeated-name: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-repeated-unused-name: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-semicolon-file-under-widen: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q;1`" }
  append/refuses-short-last-row: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/refuses-short-row-with-quoted-delimiter: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  append/short-row-with-line-ending: { verdict: corrupt, reason: "out.csv: row 1 is missing: `q`" }
  append/three-runs: { verdict: corrupt, reason: "out.csv: the column `a` is missing" }
  append/through-symlink: { verdict: corrupt, reason: "real.csv: row 1 is missing: `2,1`" }
  batches/no-columns-refused: { verdict: fail, reason: "step 3: the run had to be refused, but reported success" }
  faults/tidy-after-append: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,old`" }
  faults/tidy-after-refused-append: { verdict: corrupt, reason: "out.csv: bytes that the sink did not write were changed or deleted" }
  late/widen-existing-cr: { verdict: corrupt, reason: "out.csv: the column `name` is missing" }
  late/widen-existing-file: { verdict: corrupt, reason: "out.csv: the column `name` is missing" }
  late/widen-existing-no-final-newline: { verdict: corrupt, reason: "out.csv: the column `name` is missing" }
  late/widen-existing-not-utf8: { verdict: corrupt, reason: "out.csv: the column `name` is missing" }
  late/widen-gives-no-warning: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 2" }
  late/widen-ignores-replaced-file: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 2" }
  late/widen-in-each-of-fifty-batches: { verdict: corrupt, reason: "out.csv: row 1 has 2 cells, where the first line has 51" }
  late/widen-keeps-permissions: { verdict: corrupt, reason: "out.csv: row 1 is missing: `1,`" }
  late/widen-last-record-of-big-batch: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 2" }
  late/widen-new-columns-go-last: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 4" }
  late/widen-null-field: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 2" }
  late/widen-pads-earlier-rows: { verdict: corrupt, reason: "out.csv: row 1 has 2 cells, where the first line has 3" }
  late/widen-same-key-count: { verdict: corrupt, reason: "out.csv: row 1 has 2 cells, where the first line has 3" }
  late/widen-through-symlink: { verdict: corrupt, reason: "data/real.csv: row 1 is missing: `1,`" }
  late/widen-twice-before-a-flush: { verdict: corrupt, reason: "out.csv: row 1 has 1 cell, where the first line has 4" }
  quoting/bom-starts-appended-file: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  quoting/bom-starts-first-name: { verdict: corrupt, reason: "out.csv: the column `\\u{feff}a` is missing" }
  values/every-kind-appended: { verdict: corrupt, reason: "out.csv: in row 1, `a` should be `1` but is `x,\"y\"\\r\\nz`" }
  values/every-kind-in-large-batch: { verdict: corrupt, reason: "out.csv: in row 1, `e` should be `{\"k\":[1,\"p\"]}` but is `{'k': [1, 'p']}`" }
  values/every-kind-in-later-batch: { verdict: corrupt, reason: "out.csv: in row 2, `e` should be `{\"k\":[1,\"p\"]}` but is `{'k': [1, 'p']}`" }
  values/nested-control-characters: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `[\"\\\\u0000\\\\u0001\\\\u0012\"]` but is `['\\\\x00\\\\x01\\\\x12']`" }
  values/nested-depth-50: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\":[{\"k\"…` (201 bytes) but is `{'k': [{'k': [{'k': [{'k': [{'k': [{'k':…` (226 bytes)" }
  values/nested-empty: { verdict: corrupt, reason: "out.csv: in row 1, `c` should be `[null]` but is `[None]`" }
  values/nested-escapes: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"k\\\\\"\\\\n\":\"p\\\\\"q\\\\\\\\r\\\\ns\\\\r\\\\tt\"}` but is `{'k\"\\\\n': 'p\"q\\\\\\\\r\\\\ns\\\\r\\\\tt'}`" }
  values/nested-key-order: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"z\":1,\"a\":[{\"q\":2,\"b\":3}]}` but is `{'z': 1, 'a': [{'q': 2, 'b': 3}]}`" }
  values/nested-keys-special-in-javascript: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"b\":1,\"10\":2,\"2\":3,\"__proto__\":4,\"toJSON\":5}` but is `{'b': 1, '10': 2, '2': 3, '__proto__': 4, 'toJSON': 5}`" }
  values/nested-long-array: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `[\"v1\",\"v2\",\"v3\",\"v4\",\"v5\",\"v6\",\"v7\",\"v8\"…` (70900 bytes) but is `['v1', 'v2', 'v3', 'v4', 'v5', 'v6', 'v7…` (79900 bytes)" }
  values/nested-numbers: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `[0,-7,0.1,19.99,9007199254740993]` but is `[0, -7, Decimal('0.1'), Decimal('19.99'), 9007199254740993]`" }
  values/nested-object: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"ok\":true,\"u\":null,\"v\":[null,\"s\",false]}` but is `{'ok': True, 'u': None, 'v': [None, 's', False]}`" }
  values/nested-spacing: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"k 1\":[1,\" p, q: r \"],\"l\":[\"s\\\\\" t\\\\\\\\\",{}]}` but is `{'k 1': [1, ' p, q: r '], 'l': ['s\" t\\\\\\\\', {}]}`" }
  values/nested-unicode: { verdict: corrupt, reason: "out.csv: in row 1, `m` should be `{\"é\":\"€😀\"}` but is `{'é': '€😀'}`" }
