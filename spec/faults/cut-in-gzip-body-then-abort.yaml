title: A gzip member torn by a full disk does not outlive the failed run and the next
rules: [FAULT-2]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
existing:
  # One stored member, spelled out so that its size is known: 1228 bytes.
  out.csv.gz:
    - { hex: "1f 8b 08 00 00 00 00 00 00 ff 01 b5 04 4a fb" }
    - "id,t\n"
    - { repeat: 100, from: 100, text: "{n},old-row\n" }
    - { hex: "48 ff 80 0a b5 04 00 00" }
steps:
  # Forty bytes of the new member fit.
  - { open: {}, file_limit: 1268 }
  - write_json: { repeat: 15, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
