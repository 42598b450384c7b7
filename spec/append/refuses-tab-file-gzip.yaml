title: A gzip file of tab-separated rows is not appended to with commas, nor given its missing line ending
rules: [APPEND-6]
config: { path: out.csv.gz, append: true }
must_refuse: true
existing:
  out.csv.gz: { gzip: ["x\ty\nq\t1"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { unchanged: true }
