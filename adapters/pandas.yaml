name: pandas
kind: command
command: [python3, "{dir}/dataframes.py", pandas, "{input}", "{config}"]
version_command: [python3, -c, "import pandas; print(pandas.__version__)"]
options: read_json(lines=True).to_csv(index=False), appending with mode "a" and no header
features: [delimiter, no_headers, append, gzip, exact_numbers]
