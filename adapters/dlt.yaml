name: dlt
kind: python
function: dlt_writer.py:write
version_command: [python3, -c, "from importlib.metadata import version; print(version('dlt'))"]
options: pipeline.run(records, loader_file_format="csv") to the filesystem destination
env: { RUNTIME__DLTHUB_TELEMETRY: "false" }
features: [append]
timeout: 300
output: "{output_name}/data/records/*.csv.gz"
# A load starts a new file, under a random id, whenever it meets a new column.
part_order: any
extra_columns: [_dlt_load_id, _dlt_id]
dialect:
  nested: flatten
  separator: __
  # dlt's snake_case convention, which also spells signs as letters and keeps to ASCII.
  rename:
    - trim
    - { replace: '^__|__$', with: '' }
    - { replace: '[+*]', with: x }
    - { replace: '@', with: a }
    - { replace: '\|', with: l }
    - { replace: '[^A-Za-z\d_]+', with: _ }
    - { replace: '_$', with: x }
    - { replace: '^(\d)', with: _$1 }
    - snake_case
    - { replace: '^$', with: _empty }
