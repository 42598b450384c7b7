title: A file of one column needs no delimiter
rules: [SAVED-1]
config: { source: csv }
existing:
  in.csv: "note\nplain\na;b\nc|d\n"
steps:
  - read: [{ note: plain }, { note: a;b }, { note: c|d }]
  - close
