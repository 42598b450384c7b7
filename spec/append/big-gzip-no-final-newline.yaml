title: A large gzip file is read to its end to find that a line ending is missing
rules: [APPEND-5, APPEND-1]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: [["x,y\n", { repeat: 9000, text: "an old row of some length,{n}\n" }, "q,1"]] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["x,y\n", { repeat: 9000, text: "an old row of some length,{n}\n" }, "q,1\nr,2\n"], any_members: true }
