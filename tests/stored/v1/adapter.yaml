version: 1
name: loses-rows
kind: command
command: [sh, -c, "echo id", { when: delimiter, args: ["{delimiter}"] }]
features: [delimiter]
env: { LANG: C }
dialect: { line_ending: lf }
options: none
