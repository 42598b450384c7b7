name: my-writer
kind: python
function: writer.py:write
