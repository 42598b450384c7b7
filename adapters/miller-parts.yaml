name: Miller (parts)
kind: command
command: [mlr, --ijsonl, --ocsv, flatten, then, split, -m, 3, --prefix, "{output_dir}/part", "{input}"]
version_command: [sh, -c, "mlr --version | cut -d ' ' -f 2"]
options: flatten then split -m 3, which deals the rows out to three files
output: "part_*.csv"
part_order: any
dialect: { nested: flatten, first_index: 1, "null": "null" }
