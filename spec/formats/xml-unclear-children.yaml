title: Children of two kinds are not guessed between
rules: [FORMAT-3]
config: { source: file, path: "in.xml" }
needs: [xml]
must_refuse: { mentions: ["in.xml", "record_element"] }
existing:
  in.xml: "<x><order><a>1</a></order><order><a>2</a></order><refund><a>3</a></refund></x>"
steps:
  - try_read
  - close
