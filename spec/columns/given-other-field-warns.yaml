title: Under warn, a field outside the given columns is dropped from the first batch with a warning
rules: [COL-6, LATE-1, LATE-2]
config: { columns: [id, name], on_unknown_field: warn }
steps:
  - write:
      - { id: 1, tier: gold, name: p }
  - close
expect:
  out.csv: "id,name\n1,p\n"
warnings: [{ mentions: [tier] }]
