//! The keys of `kind: python` and `kind: node`. What needs an interpreter is in `.ci/check_functions.py`.

use rstest::rstest;

use crate::support::{Folder, ONE_ROW};

fn check(keys: &str) -> crate::support::Ran {
    let folder = Folder::new();
    folder.write("spec/one.yaml", ONE_ROW).write("sub/sink.yaml", format!("name: sink\n{keys}\n"));
    folder.run("check --adapter sub/sink.yaml --spec spec")
}

#[rstest]
#[case::nothing_to_call("kind: python", "sink.yaml:2: say what to call, as in `function: sink.py:write`")]
#[case::no_name("kind: node\nfunction: sink.js", "sink.yaml:3: `function` is a file or module, a colon and a name")]
#[case::both("kind: node\nfunction: a.js:f\nclass: a.js:C", "sink.yaml:4: give `function` or `class`, not both")]
#[case::input_of_class("kind: node\nclass: a.js:C\ninput: file", "sink.yaml:4: `input` goes with `function`")]
#[case::flush("kind: python\nfunction: a.py:f\nfeatures: [flush]", "sink.yaml:4: `flush` needs a `class`")]
#[case::command("kind: python\nfunction: a.py:f\ncommand: [python3]", "in place of `command`")]
#[case::other_kind(
    "kind: command\ncommand: [cat]\nfunction: a.py:f",
    "sink.yaml:4: `function` goes with `kind: python`"
)]
#[case::no_interpreter("kind: python\nfunction: a.py:f\ninterpreter: []", "`interpreter` must start with a program")]
fn a_mistake_is_named(#[case] keys: &str, #[case] message: &str) {
    check(keys).says(2, &[message]);
}

#[test]
fn an_interpreter_is_looked_for_beside_the_adapter_file() {
    check("kind: python\nfunction: a.py:f\ninterpreter: .venv/bin/python").says(2, &["/sub/.venv/bin/python`"]);
}

#[test]
fn a_failed_start_names_the_interpreter_and_not_our_script() {
    let ran = check("kind: node\nfunction: a.js:f\ninterpreter: [sh, -c, 'exit 3']");
    ran.says(2, &["`sh -c exit 3` ended with no reply"]);
}
