title: An array at the limit is read, and one byte more is refused
rules: [LIMIT-1]
config: { source: file, path: "in.json", max_object_bytes: 9 }
existing:
  in.json: "[{\"a\":1}]"
steps:
  - read: [{ a: 1 }]
  - close
  - { open: { max_object_bytes: 8 }, must_refuse: { mentions: [in.json, max_object_bytes] } }
  - try_read
  - close
