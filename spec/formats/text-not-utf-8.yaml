title: Text that is not UTF-8 is not patched up
rules: [FORMAT-8]
config: { source: file, path: "in.txt" }
must_refuse: { mentions: ["in.txt"] }
existing:
  in.txt: { hex: 610ae9 }
steps:
  - read
  - close
