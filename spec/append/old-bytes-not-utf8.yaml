title: Old rows that are not UTF-8 keep their bytes, whether or not the run is refused
rules: [APPEND-1]
config: { append: true }
may_refuse: true
existing:
  out.csv: ["x,y\ncaf", { hex: e9 }, ",1\n"]
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: ["x,y\ncaf", { hex: e9 }, ",1\nr,2\n"]
