title: A file that ends without its trailer fails
rules: [SEAL-2]
config: { source: file, path: "in.jsonl", encryption: { key: correct horse } }
must_refuse: { mentions: ["in.jsonl"], hides: ["horse"] }
# Sealed by faucet-sink-file 1.1.3, less its last line.
existing:
  in.jsonl: |
    RkNUMQJufxXAkPdPIbnmvkF00iQWim5v7BUzO34pz0kAxLc58g2gPZ8iPLkxTWAH8g4vXUU6DPIu6yhrFzW0O8bB96DE/2ml2GWKgdc2NYLrhXiSAGCu85rFqhBgxbojGOxsDSkG5XU=
    RkNUMQKOAwk7HVqtPIHKBNk4dllui9T8IeSh7JYydSDWmkG5vhTEvUeKVN3WCYo4YiI=
    RkNUMQIqg+6y5deULe390hBcXlHLbNKKHlR4rAgsgIO41EY7co4GLNXhpMZ8N7CzmYg=
    RkNUMQJptnT+e+Y3nC0El52HaszxsWa/11BUaOVCLK3qlfIYhBdFEI5LHJ3mjUhK1m1hSZl5nlQ/WHMfp9RAy1JrjMYHb6gVISHE/7t6fijKcPAqOpT/S89qRoYlcsUjuE3mJCjHsNTZ42ADXdhX2HR9eFQOBoLVgZtp4eTrjkruBZwuAogYWXMfC8T/3nxN20zGZn+5q/WBBfSCxnDCYR2ewP1gDw==
    RkNUMQKtP3fTBc4MHwQPmkyvCm3h7RHIAce1ErIYAhBypAyMTYz62JQPhQulMoyyJbI=
steps:
  - read
  - close
