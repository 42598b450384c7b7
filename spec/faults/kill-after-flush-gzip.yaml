title: A flushed gzip member outlives a kill with rows still waiting
rules: [FLUSH-1, COMP-2]
config: { path: out.csv.gz }
steps:
  - write: [{ id: 1, t: flushed }]
  - flush
  - write: [{ id: 2, t: waiting }]
  - kill
expect:
  out.csv.gz: { acknowledged: true }
