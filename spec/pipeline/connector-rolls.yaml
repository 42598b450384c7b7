title: Rolling parts are named by the source's topic
rules: [PIPE-2, ROLL-4]
config:
  pipeline:
    source: { config: { connector.class: CsvSourceConnector, csv.file.path: "{folder}/in.csv", csv.topic: t, csv.has.header: "true", csv.delimiter: '\t' } }
    sink: { config: { connector.class: CsvSinkConnector, topics: "s,t", csv.output.path: "{folder}/out/", csv.output.mode: rolling, csv.max.records.per.file: "1" } }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - run
  - close
expect:
  "out/t-*.csv": { parts: ["a\n1\n", "a\n2\n"] }
