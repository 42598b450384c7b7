title: With its delimiter given, what a sink wrote is read as it stands
rules: [SAVED-8]
config: { source: csv, delimiter: "," }
existing:
  in.csv: "a, b,\n,,\na, b,\n1, \0\0\0,\n"
steps:
  - read: [{ a: "", " b": "", "": "" }, { a: a, " b": " b", "": "" }, { a: "1", " b": " \0\0\0", "": "" }]
  - close
