title: A whole gzip file whose text ends in a short row is refused, before any widening
rules: [APPEND-6, LATE-4]
config: { path: out.csv.gz, append: true, on_unknown_field: widen }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["x,y\np,0\n", "q"] }
steps:
  - write: [{ x: r, y: 2, z: 3 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
