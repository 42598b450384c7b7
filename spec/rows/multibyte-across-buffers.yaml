# The unit is 9 bytes long, so boundaries at powers of two fall inside its characters.
title: Characters of two, three and four bytes survive every buffer boundary inside one cell
rules: [ROW-3, ROW-2]
steps:
  - write_json: ['{"id":1,"t":"', { repeat: 30000, text: "\u00E9\u20AC\U0001F600" }, '"}']
  - close
expect:
  out.csv: ["id,t\n1,", { repeat: 30000, text: "\u00E9\u20AC\U0001F600" }, "\n"]
