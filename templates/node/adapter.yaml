name: my-writer
kind: node
function: writer.mjs:write
