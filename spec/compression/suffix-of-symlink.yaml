title: The codec follows the configured path, not the name of a symlink's target
rules: [COMP-1, REPLACE-4]
config: { path: out.csv.gz }
existing:
  blob: { gzip: ["id\n9\n"] }
  out.csv.gz: { symlink: blob }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  blob: { gzip: ["id\n1\n"] }
  out.csv.gz: { symlink: blob }
