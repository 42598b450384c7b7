title: A cell larger than a zstd block is whole under zstd
rules: [ROW-3, COMP-2]
config: { path: out.csv.zst }
steps:
  - write_json: ['{"id":1,"t":"', { repeat: 40000, text: "{n}\u20AC" }, '"}{"id":2,"t":"after"}']
  - close
expect:
  out.csv.zst:
    zstd: [["id,t\n1,", { repeat: 40000, text: "{n}\u20AC" }, "\n2,after\n"]]
    any_members: true
