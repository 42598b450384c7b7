name: Meltano target-csv
kind: singer
command: [target-csv]
singer:
  target_config:
    output_path: "{output_dir}"
    file_naming_scheme: "{output_name}"
    overwrite_behavior: { when: append, then: append_records, else: replace_file }
version_command: [python3, -c, "from importlib.metadata import version; print(version('meltanolabs-target-csv'))"]
options: overwrite_behavior replace_file or append_records
features: [append, widen]
dialect: { line_ending: crlf }
