title: Notes in a column with no heading get a name, with one warning
rules: [SAVED-6]
config: { source: csv }
needs: [dialect_detection]
warnings: [{ mentions: ["in.csv", "field_4"] }]
existing:
  in.csv: "a,,b,,\n1,,x,,late\n2,,y,,\n3,,z,,lost\n"
steps:
  - read: [{ a: "1", b: x, field_4: late }, { a: "2", b: y }, { a: "3", b: z, field_4: lost }]
  - close
