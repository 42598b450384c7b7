title: A torn gzip member is refused when there is no header to read
rules: [APPEND-6]
config: { path: out.csv.gz, append: true, write_headers: false }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["1\n", "2\n"], cut: 9 }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
