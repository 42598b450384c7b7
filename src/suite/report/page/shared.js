const data = JSON.parse(document.getElementById("data").textContent);

// `append` turns a string into a text node, never into markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const labelOf = (sink) => [sink.name, sink.version].filter(Boolean).join(" ");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const verdictWord = (verdict, word = verdict) => element("span", { className: `verdict ${verdict}` }, word);

function excerpt({ line, before, head, tail, after }) {
  const number = (at) => `${String(at).padStart(String(line + after.length).length)} | `;
  const earlier = before.map((text, index) => `${number(line - before.length + index)}${text}\n`).join("");
  const later = after.map((text, index) => `\n${number(line + 1 + index)}${text}`).join("");
  return element("pre", {}, earlier + number(line) + head, element("mark", {}, tail), later);
}

// A scenario's result in full.
function resultBody(result, rules, findings = result.findings ?? []) {
  const evidence = findings.find((finding) => finding.actual) ?? {};
  const block = (lines) => lines?.length && element("pre", {}, lines.join("\n"));
  const rule = ({ id, strength, origin, text }) =>
    element("div", {}, element("b", {}, id), ` (${strength}, ${origin}) ${text}`);
  const fields = {
    cause: block(findings.map((finding) => finding.message)),
    steps: block(result.steps),
    calls: block(result.calls),
    calls: block(result.calls),
    expected: evidence.expected && excerpt(evidence.expected),
    actual: evidence.actual && excerpt(evidence.actual),
    rule: element("div", {}, ...result.rules.map((id) => rules[id]).filter(Boolean).map(rule)),
    stderr: result.stderr && block([result.stderr]),
    known: result.known,
    baseline: result.was,
    rerun: result.rerun && block([result.rerun]),
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return element("dl", {}, ...given.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

const scenarioLine = (result) => element("p", {}, element("code", {}, result.id), ` ${result.title}`);

// Its content is made when it is first opened, since a report may have a thousand of these.
function fold(verdict, heading, makeContent) {
  const summary = element("summary", {}, verdictWord(verdict), ...heading);
  const details = element("details", { className: verdict }, summary);
  summary.addEventListener("click", () => details.append(...makeContent()), { once: true });
  return details;
}

function causeFold({ title, verdict, scenarios }, shown, rules) {
  const heading = [title, element("small", {}, counted(scenarios.length, "scenario"))];
  return fold(verdict, heading, () => [scenarioLine(shown), resultBody(shown, rules), element("small", {}, scenarios.join(", "))]);
}
