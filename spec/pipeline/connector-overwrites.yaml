title: Under overwrite it starts afresh, and takes its flags as text
rules: [PIPE-2]
config:
  pipeline:
    source: { config: { connector.class: CsvSourceConnector, csv.file.path: "{folder}/in.csv", csv.topic: t, csv.has.header: "true", csv.delimiter: '\t' } }
    sink: { config: { connector.class: CsvSinkConnector, topics: "s,t", csv.output.path: "{folder}/out.csv", csv.output.mode: overwrite, csv.include.header: "false" } }
existing:
  in.csv: "a\n1\n2\n"
  out.csv: "a\n0\n"
steps:
  - run
  - close
expect:
  out.csv: "1\n2\n"
