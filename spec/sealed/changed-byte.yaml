title: A changed byte fails
rules: [SEAL-2]
config: { source: file, path: "in.csv", encryption: { key: correct horse } }
must_refuse: { mentions: ["in.csv"], hides: ["horse"] }
# Sealed by faucet-sink-file 1.1.3, with one bit flipped.
existing:
  in.csv: { hex: "4643543101925cc38a940434870d1e3065037f185028a2ab37c2e4e55339cf729599467492daefa056193bd72d" }
steps:
  - read
  - close
