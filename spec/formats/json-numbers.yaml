title: Numbers past 64 bits and 17 digits are not rounded
rules: [FORMAT-6]
config: { source: file, path: "in.jsonl" }
needs: [exact_numbers]
existing:
  in.jsonl: "{\"a\":18446744073709551615}\n{\"a\":-9223372036854775809}\n{\"a\":0.12345678901234567890123}\n{\"a\":1e400}\n"
steps:
  - read: [{ a: 18446744073709551615 }, { a: -9223372036854775809 }, { a: 0.12345678901234567890123 }, { a: 1e400 }]
  - close
