title: The format, its options and the page size hold on a server
rules: [SFTP-2, FORMAT-2]
config: { source: sftp, path: "in.dat", format: csv, csv: { delimiter: ":" }, batch_size: 1 }
existing:
  in.dat: "a:b\n1:x\n2:y\n"
steps:
  - { read: [{ a: "1", b: x }, { a: "2", b: y }], pages: [1, 1] }
  - close
