title: Replacing through a symlink rewrites its target and keeps the link
rules: [REPLACE-4, REPLACE-1]
existing:
  real.csv: "id\n8\n9\n"
  out.csv: { symlink: real.csv }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  real.csv: "id\n1\n"
  out.csv: { symlink: real.csv }
