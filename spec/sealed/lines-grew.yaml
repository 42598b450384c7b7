title: Sealed lines that have grown give only the new records
rules: [LIST-8, SEAL-1]
config: { source: file, path: "in.jsonl", encryption: { key: correct horse }, incremental: { by: mtime } }
# Sealed by faucet-sink-file 1.1.3: a header, two records and a trailer, and later a record and a trailer.
existing:
  in.jsonl: |
    RkNUMQJufxXAkPdPIbnmvkF00iQWim5v7BUzO34pz0kAxLc58g2gPZ8iPLkxTWAH8g4vXUU6DPIu6yhrFzW0O8bB96DE/2ml2GWKgdc2NYLrhXiSAGCu85rFqhBgxbojGOxsDSkG5XU=
    RkNUMQKOAwk7HVqtPIHKBNk4dllui9T8IeSh7JYydSDWmkG5vhTEvUeKVN3WCYo4YiI=
    RkNUMQIqg+6y5deULe390hBcXlHLbNKKHlR4rAgsgIO41EY7co4GLNXhpMZ8N7CzmYg=
    RkNUMQJptnT+e+Y3nC0El52HaszxsWa/11BUaOVCLK3qlfIYhBdFEI5LHJ3mjUhK1m1hSZl5nlQ/WHMfp9RAy1JrjMYHb6gVISHE/7t6fijKcPAqOpT/S89qRoYlcsUjuE3mJCjHsNTZ42ADXdhX2HR9eFQOBoLVgZtp4eTrjkruBZwuAogYWXMfC8T/3nxN20zGZn+5q/WBBfSCxnDCYR2ewP1gDw==
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
  - put:
      in.jsonl: |
        RkNUMQJufxXAkPdPIbnmvkF00iQWim5v7BUzO34pz0kAxLc58g2gPZ8iPLkxTWAH8g4vXUU6DPIu6yhrFzW0O8bB96DE/2ml2GWKgdc2NYLrhXiSAGCu85rFqhBgxbojGOxsDSkG5XU=
        RkNUMQKOAwk7HVqtPIHKBNk4dllui9T8IeSh7JYydSDWmkG5vhTEvUeKVN3WCYo4YiI=
        RkNUMQIqg+6y5deULe390hBcXlHLbNKKHlR4rAgsgIO41EY7co4GLNXhpMZ8N7CzmYg=
        RkNUMQJptnT+e+Y3nC0El52HaszxsWa/11BUaOVCLK3qlfIYhBdFEI5LHJ3mjUhK1m1hSZl5nlQ/WHMfp9RAy1JrjMYHb6gVISHE/7t6fijKcPAqOpT/S89qRoYlcsUjuE3mJCjHsNTZ42ADXdhX2HR9eFQOBoLVgZtp4eTrjkruBZwuAogYWXMfC8T/3nxN20zGZn+5q/WBBfSCxnDCYR2ewP1gDw==
        RkNUMQKtP3fTBc4MHwQPmkyvCm3h7RHIAce1ErIYAhBypAyMTYz62JQPhQulMoyyJbI=
        RkNUMQL1NX9xdNoGXASWFPAA9fYklrP/h+rL2YX5lhw+062/kIehcBNg1GEe8sz2/baUsV6j+wUXS22+3+JEpPlsRbGfhdExomBs8xRZvai1ekmCDKx6wGaDbSo7cKn4wHZYOw6MPXd1EoyGyJP9y4Hi8L1WumfSTWMhIrfo/8/xoRvFaZe47Mu6P5rUfS+0miOpl/OUcq2TYyEDn0xEzz0Tm8vZbg==
  - open: {}
  - read: [{ a: "3", b: z }]
  - close
