title: A web page that was saved in place of the file is told as such
rules: [SAVED-9]
config: { source: csv }
needs: [dialect_detection]
must_refuse: { mentions: ["in.csv", "HTML"] }
existing:
  in.csv: "<!DOCTYPE html>\n<html>\n<p>Please log in</p>\n</html>\n"
steps:
  - read
  - close
