title: Wildcards and URL punctuation in a path are plain characters, and match no other file
rules: [PATH-2]
config: { path: "out[1]*?#.csv" }
existing: { "out1xy#.csv": "old\n1\n" }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  "out[1]*?#.csv": "a,b\n1,2\n"
  "out1xy#.csv": { unchanged: true }
