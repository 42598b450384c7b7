title: A file with a UTF-8 mark takes no Latin-1 rows
rules: [ENC-3]
config: { encoding: iso-8859-1, append: true }
must_refuse: true
existing:
  out.csv: "\ufeffa\né\n"
steps:
  - write: [{ a: é }]
  - close
