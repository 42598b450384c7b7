title: A dated output in the input folder is refused before it exists
rules: [PIPE-6]
config:
  pipeline:
    source: { type: file, config: { path: "{folder}/data" } }
    sink: { type: csv, config: { path: "{folder}/data/all-2027-01-31.csv" } }
must_refuse: { mentions: [data] }
no_other_files: true
existing:
  data/1.csv: "a\n1\n"
steps:
  - run
  - close
