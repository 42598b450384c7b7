title: A key that only resembles a column is late
rules: [LATE-3, COL-5]
config: { on_unknown_field: error }
steps:
  - write: [{ tier: gold }]
  - write: [{ Tier: a }]
    error: { mentions: [Tier] }
  - write: [{ "tier ": b }]
    error: true
  - write: [{ tie: c }]
    error: true
  - write: [{ tiers: d }]
    error: { mentions: [tiers] }
  - write: [{ "": e }]
    error: true
  - close
expect:
  out.csv: "tier\ngold\n"
