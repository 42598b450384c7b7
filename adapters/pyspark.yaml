name: PySpark
kind: python
function: pyspark_writer.py:write
input: file
version_command: [python3, -c, "from importlib.metadata import version; print(version('pyspark'))"]
options: read.json(..).write.csv(header=True)
env: { SPARK_LOCAL_IP: 127.0.0.1 }
features: [delimiter, no_headers, append]
timeout: 300
startup_timeout: 300
output: "{output_name}/part-*.csv"
# Each run names its parts by a random id.
part_order: any
dialect:
  escape: "\\"
