title: Widening a flushed gzip file leaves no other file
rules: [PATH-4, LATE-4]
config: { path: out.csv.gz, on_unknown_field: widen }
steps:
  - write: [{ id: 1, t: a }]
  - flush
  - write: [{ id: 200, t: wide, tier: gold }]
  - close
expect:
  out.csv.gz: { gzip: ["id,t,tier\n1,a,\n200,wide,gold\n"], any_members: true }
no_other_files: true
