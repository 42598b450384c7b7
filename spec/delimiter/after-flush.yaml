title: The delimiter holds in later batches and after a flush, for quoting too
rules: [DELIM-1, QUOTE-1, FLUSH-2]
config: { delimiter: 59 }
steps:
  - write: [{ a: p, b: q }]
  - write: [{ a: "r;s", b: "t,u" }]
  - flush
  - write: [{ a: "v,w", b: "x;y" }, { b: z }]
  - close
expect:
  out.csv: "a;b\np;q\n\"r;s\";t,u\nv,w;\"x;y\"\n;z\n"
