title: By mtime, a URL that has grown gives only its new rows
rules: [HTTP-1, LIST-8]
config: { source: file, path: "{url}/in.csv", incremental: { by: mtime } }
http:
  - { headers: { Last-Modified: "Mon, 01 Jan 2024 00:00:00 GMT" } }
  - { headers: { Last-Modified: "Mon, 01 Jan 2024 00:00:00 GMT" } }
  - { headers: { Last-Modified: "Tue, 02 Jan 2024 00:00:00 GMT" } }
  - { headers: { Last-Modified: "Tue, 02 Jan 2024 00:00:00 GMT" } }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "a\n1\n2" }
  - open: {}
  - read: [{ a: "2" }]
  - close
