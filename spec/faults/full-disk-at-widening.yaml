title: A widening that runs out of room is reported
rules: [FAULT-1, LATE-4]
config: { on_unknown_field: widen }
steps:
  # The 1205 bytes of the first flush and the new row would fit, but the padded file would not.
  - { open: {}, file_limit: 1255 }
  - write_json: { repeat: 100, from: 100, text: '{"id":{n},"t":"old-row"}' }
  - flush
  - write: [{ id: 200, t: wide, tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
