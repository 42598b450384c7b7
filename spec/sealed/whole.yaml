title: A file that is sealed whole is opened
rules: [SEAL-1]
config: { source: file, path: "in.csv", encryption: { key: correct horse } }
# Sealed by faucet-sink-file 1.1.3.
existing:
  in.csv: { hex: "4643543101925cc38a940434870d1e3065037f185128a2ab37c2e4e55339cf729599467492daefa056193bd72d" }
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
