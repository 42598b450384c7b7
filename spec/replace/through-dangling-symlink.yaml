title: A symlink whose target is missing stays a link, and the target is made
rules: [REPLACE-4]
existing:
  out.csv: { symlink: real.csv }
steps:
  - write: [{ a: 1 }]
  - close
expect:
  out.csv: { symlink: real.csv }
  real.csv: "a\n1\n"
