title: A close that cannot write the last byte of the last row fails
rules: [FAULT-1]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The two rows take 29 bytes.
  - { open: {}, file_limit: 1233 }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
expect:
  out.csv: { acknowledged: true }
