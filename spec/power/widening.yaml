title: A widening costs no flushed row in a power cut
rules: [POWER-1, LATE-4]
config: { on_unknown_field: widen }
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }]
  - flush
  - write: [{ id: 4, t: row-4, tier: gold }]
  - flush
  - write: [{ id: 5, t: row-5, tier: iron }]
  - close
expect:
  out.csv: { acknowledged: true }
