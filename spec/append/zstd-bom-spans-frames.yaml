title: A byte order mark and a CRLF header split across zstd frames, some empty, are read whole
rules: [APPEND-3, APPEND-4]
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: ["", { hex: ef }, [{ hex: "bb bf" }, "name,i"], "d\r\na,1\r\n", ""] }
steps:
  - write: [{ id: 2, name: b }]
  - close
expect:
  out.csv.zst: { zstd: ["\uFEFFname,id\r\na,1\r\nb,2\r\n"], any_members: true }
