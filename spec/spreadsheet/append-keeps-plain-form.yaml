title: An existing file with LF and no mark keeps that form, and new rows are guarded
rules: [SHEET-1, SHEET-2, APPEND-4]
config: { spreadsheet: true, append: true }
existing: { out.csv: "id,t\n7,=p\n" }
steps:
  - write:
      - { id: 8, t: "=q" }
  - close
expect:
  out.csv: "id,t\n7,=p\n8,'=q\n"
