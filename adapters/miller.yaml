name: Miller
kind: command
command:
  - mlr
  - --ijsonl
  - --ocsv
  - { when: delimiter, args: [--ofs, "{delimiter}"] }
  - { when: no_headers, args: [--headerless-csv-output] }
  - --from
  - "{input}"
  # At the end of a chain Miller flattens by itself, but not for `tee`.
  - flatten
  - then
  - tee
  - { when: append, args: [-a] }
  - "{output}"
version_command: [sh, -c, "mlr --version | cut -d ' ' -f 2"]
options: --ijsonl --ocsv flatten then tee [-a] FILE
features: [delimiter, no_headers, append, exact_numbers]
dialect: { nested: flatten, first_index: 1, "null": "null" }
