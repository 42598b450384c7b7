name: my-tool
kind: command
# {input} is a JSON Lines file; leave it out to get the records on stdin.
# {output} is the file to write; leave it out to print the CSV.
command:
  - python3
  - "{dir}/tool.py"
  - "{input}"
  - "{output}"
  - { when: no_headers, args: [--no-header] }
# `sinkspec list --features` shows the rest.
features: [no_headers]
