title: A large batch of quoted, multi-byte rows is whole under gzip
rules: [ROW-3, COMP-2]
config: { path: out.csv.gz }
steps:
  - write_json: { repeat: 12000, text: "{\"id\":{n},\"t\":\"\u20AC{n},\U0001F600\"}" }
  - close
expect:
  out.csv.gz:
    gzip: [["id,t\n", { repeat: 12000, text: "{n},\"\u20AC{n},\U0001F600\"\n" }]]
    any_members: true
