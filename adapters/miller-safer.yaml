name: Miller (safer)
kind: command
command:
  - mlr
  - --ijsonl
  - --ocsv
  - --quote-all
  - { when: delimiter, args: [--ofs, "{delimiter}"] }
  - { when: no_headers, args: [--headerless-csv-output] }
  - --from
  - "{input}"
  # At the end of a chain Miller flattens by itself, but not for `tee`.
  - flatten
  - then
  - unsparsify
  - then
  - tee
  - "{output}"
version_command: [sh, -c, "mlr --version | cut -d ' ' -f 2"]
options: --ijsonl --ocsv --quote-all flatten then unsparsify then tee FILE
features: [delimiter, no_headers, exact_numbers]
dialect: { nested: flatten, first_index: 1, "null": "null" }
