title: The declared encoding is honoured
rules: [FORMAT-6]
config: { source: file, path: "in.xml" }
needs: [xml]
existing:
  in.xml: 
    hex: |
      3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d2249534f2d383835392d31223f3e3c723e3c7265636f72643e3c61
      3ee93c2f613e3c2f7265636f72643e3c2f723e
steps:
  - read: [{ a: é }]
  - close
