title: Semicolons, tabs and bars inside a comma file's names do not make it another dialect
rules: [APPEND-3, APPEND-6]
config: { append: true }
existing:
  out.csv: "id,a;b;c,d|e\tf\n1,2;3;4,5\n"
steps:
  - write: [{ "a;b;c": 7, "d|e\tf": 8, id: 6 }]
  - close
expect:
  out.csv: "id,a;b;c,d|e\tf\n1,2;3;4,5\n6,7,8\n"
