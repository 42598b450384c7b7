title: Prose with a comma in each line is no table
rules: [FORMAT-2]
config: { source: file, path: "in.txt" }
existing:
  in.txt: "Roses, red\nViolets, blue\n"
steps:
  - read: [{ path: "{folder}/in.txt", content: "Roses, red\nViolets, blue\n" }]
  - close
