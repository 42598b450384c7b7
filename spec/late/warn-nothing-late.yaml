title: Fields of the first batch cause no warning, however they are later ordered or left out
rules: [LATE-2, COL-1]
config: { on_unknown_field: warn }
steps:
  - write: [{ sku_code: 1 }, { sku_code: 2, tier: gold }]
  - write: [{ tier: tin, sku_code: 3 }, { sku_code: 4 }, { tier: zinc }]
  - close
expect:
  out.csv: "sku_code,tier\n1,\n2,gold\n3,tin\n4,\n,zinc\n"
warnings: [{ mentions: [tier], times: 0 }, { mentions: [sku_code], times: 0 }]
