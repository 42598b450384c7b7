name: qsv
kind: command
command:
  - qsv
  - jsonl
  - { when: delimiter, args: [--delimiter, "{delimiter}"] }
  - --output
  - "{output}"
  - "{input}"
env: { QSV_NO_UPDATE: 1 }
version_command: [sh, -c, "qsv --version | grep -oE '[0-9]+([.][0-9]+)+'"]
options: qsv jsonl
features: [delimiter, exact_numbers]
dialect: { nested: flatten }
