title: A flush that cannot write the trailer of an appended gzip member fails
rules: [FAULT-1, COMP-2]
config: { path: out.csv.gz, append: true }
existing:
  # One stored member, spelled out so that its size is known: 1228 bytes.
  out.csv.gz:
    - { hex: "1f 8b 08 00 00 00 00 00 00 ff 01 b5 04 4a fb" }
    - "id,t\n"
    - { repeat: 100, from: 100, text: "{n},old-row\n" }
    - { hex: "48 ff 80 0a b5 04 00 00" }
steps:
  # A 10-byte header and about 8 bytes of data fit; the 8-byte trailer cannot.
  - { open: {}, file_limit: 1251 }
  - write: [{ id: 200, t: x }]
  - flush
  - close
expect:
  out.csv.gz: { acknowledged: true }
