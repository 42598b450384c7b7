title: Under warn a late field that stands where a column would is not written in its place
rules: [LATE-1, LATE-2, COL-3]
config: { on_unknown_field: warn }
steps:
  - write: [{ a: 1, b: 2, c: 3 }]
  - write: [{ a: 4, tier: gold, c: 6 }, { tier: tin, b: 8, c: 9 }]
  - close
expect:
  out.csv: "a,b,c\n1,2,3\n4,,6\n,8,9\n"
warnings: [{ mentions: [tier] }]
