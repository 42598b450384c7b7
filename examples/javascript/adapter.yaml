name: node-csv-sink
kind: process
command: [node, "{dir}/main.js"]
features:
  [delimiter, no_headers, append, flush, warn, error, widen, gzip, exact_numbers, columns, atomic_replace, concurrent]
