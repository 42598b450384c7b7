title: Records are found inside elements that only wrap them
rules: [FORMAT-3]
config: { source: file, path: "in" }
needs: [xml]
existing:
  in/1.xml: "<dump><body><list><entry><a>1</a></entry><entry><a>2</a></entry></list></body></dump>"
  in/2.xml: "<dump><list><entry><a>3</a></entry></list></dump>"
steps:
  - read: [{ a: "1" }, { a: "2" }, { a: "3" }]
  - close
