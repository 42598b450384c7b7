title: A sealed file is decompressed after it is opened
rules: [SEAL-1]
config: { source: file, path: "in.jsonl.gz", encryption: { key: correct horse } }
# Sealed by faucet-sink-file 1.1.3.
existing:
  in.jsonl.gz: 
    hex: |
      464354310113bd4f20c5c88b8020595e29574917479c3be408d6170d6e58bc98f4f91947b872f11271032f4623409ab2624b386c06a506e9
      4fc689423b3768c8464061e18ef5a3c282b7f8735886
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
