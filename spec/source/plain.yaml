title: Each row is a record under the names of the header
rules: [READ-1]
config: { source: csv }
existing:
  in.csv: "id,name,email\n1,Ada,ada@example.com\n2,Bo,bo@example.com\n"
steps:
  - read: [{ id: "1", name: Ada, email: ada@example.com }, { id: "2", name: Bo, email: bo@example.com }]
  - close
