title: A header that starts as another format does is still a header
rules: [SAVED-9]
config: { source: csv }
existing:
  in.csv: "ORCID,PAR1\n1,x\n"
steps:
  - read: [{ ORCID: "1", PAR1: x }]
  - close
