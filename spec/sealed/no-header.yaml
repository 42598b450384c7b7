title: Records without their header and trailers fail
rules: [SEAL-2]
config: { source: file, path: "in.jsonl", encryption: { key: correct horse } }
must_refuse: { mentions: ["in.jsonl"], hides: ["horse"] }
# Sealed by faucet-sink-file 1.1.3, with only two of its records left.
existing:
  in.jsonl: |
    RkNUMQKOAwk7HVqtPIHKBNk4dllui9T8IeSh7JYydSDWmkG5vhTEvUeKVN3WCYo4YiI=
    RkNUMQKtP3fTBc4MHwQPmkyvCm3h7RHIAce1ErIYAhBypAyMTYz62JQPhQulMoyyJbI=
steps:
  - read
  - close
