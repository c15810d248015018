"use strict";
// Names reach the page only as text nodes, so nothing in them can become markup.
const data = JSON.parse(document.getElementById("data").textContent);
const [ID, NAME, SYNONYMS, DEGREE] = [0, 1, 2, 3];
const PAGE = 100;
const view = { sort: "score", descending: true, rows: [], shown: PAGE };
const byId = (id) => document.getElementById(id);
const lncrnaOf = (row) => data.lncrnas[data.lncrna[row]];
const diseaseOf = (row) => data.diseases[data.disease[row]];
const short = (value) => value.toPrecision(3);

function make(tag, attributes, ...children) {
  const drawn = ["svg", "g", "rect", "text", "path", "title"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function words(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);
}

const spellings = {};
for (const side of ["lncrnas", "diseases"]) {
  spellings[side] = data[side].map((node) => [node[ID], node[NAME], ...node[SYNONYMS]].map((text) => words(text).join(" ")));
}

// A whole name shows that node alone. Otherwise every word must be in one name of the lncRNA or the disease.
function matcher(text) {
  const wanted = words(text);
  const test = (fits) => ["lncrnas", "diseases"].map((side) => spellings[side].map((names) => names.some(fits)));
  let [lncrnas, diseases] = test((name) => name === wanted.join(" "));
  if (!wanted.length || !(lncrnas.includes(true) || diseases.includes(true))) {
    [lncrnas, diseases] = test((name) => wanted.every((word) => name.includes(word)));
  }
  return (row) => lncrnas[data.lncrna[row]] || diseases[data.disease[row]];
}

function sortKeys(column) {
  if (column !== "lncrna" && column !== "disease") return data[column];
  const nodes = data[column + "s"], collator = new Intl.Collator("en", { numeric: true }), place = [];
  [...nodes.keys()].sort((a, b) => collator.compare(nodes[a][NAME], nodes[b][NAME])).forEach((node, n) => (place[node] = n));
  return data[column].map((node) => place[node]);
}

function refresh() {
  const keys = sortKeys(view.sort), sign = view.descending ? -1 : 1;
  view.rows = [...data.score.keys()].filter(matcher(byId("search").value));
  view.rows.sort((a, b) => sign * (keys[a] - keys[b]) || data.score[b] - data.score[a] || a - b);
  view.shown = PAGE;
  for (const header of document.querySelectorAll("th[data-sort]")) {
    header.setAttribute("aria-sort", header.dataset.sort !== view.sort ? "none" : view.descending ? "descending" : "ascending");
  }
  byId("count").textContent = view.rows.length
    ? `${view.rows.length.toLocaleString("en")} candidates. Those in blue have an evidence picture.`
    : "No candidate matches. Known pairs are not listed.";
  drawRows();
  byId("rows").firstChild ? byId("rows").firstChild.click() : byId("evidence").replaceChildren();
}

function drawRows() {
  byId("rows").replaceChildren(...view.rows.slice(0, view.shown).map((row) => {
    const numbers = [String(data.rank[row]), short(data.score[row])];
    if (data.specificity) numbers.push(data.specificity[row].toFixed(2));
    const line = make("tr", { tabindex: 0, class: row in data.evidence ? "pictured" : "" },
      make("td", {}, lncrnaOf(row)[NAME]), make("td", {}, diseaseOf(row)[NAME]),
      ...numbers.map((text) => make("td", { class: "number" }, text)));
    line.onclick = () => {
      document.querySelector(".picked")?.classList.remove("picked");
      line.classList.add("picked");
      drawEvidence(row);
    };
    line.onkeydown = (event) => event.key === "Enter" && line.click();
    return line;
  }));
  byId("more").hidden = view.shown >= view.rows.length;
}

function picture(lncrna, disease, paths) {
  const height = 34 * paths.length + 6, middle = height / 2, lines = [], boxes = [];
  const box = (x, y, width, kind, name) => {
    const room = Math.floor(width / 6.3);
    boxes.push(make("g", {}, make("title", {}, name),
      make("rect", { x: x - width / 2, y: y - 12, width, height: 24, rx: 12, class: kind }),
      make("text", { x, y }, name.length > room ? name.slice(0, room - 1) + "…" : name)));
  };
  paths.forEach((path, n) => {
    const y = 20 + 34 * n, d = `M100 ${middle} C130 ${middle} 120 ${y} 150 ${y} H410 C440 ${y} 430 ${middle} 460 ${middle}`;
    const dashes = path.kind === "related disease" || path.kind === "named miRNA" ? "6 3" : "none";
    lines.push(make("path", { d, "stroke-width": 1 + 10 * path.share, "stroke-dasharray": dashes }));
    if (path.shared) box(228, y, 156, "disease", path.shared), box(364, y, 92, "lncrna", path.via);
    else if (path.kind !== "known") box(280, y, 220, path.kind === "related disease" ? "disease" : "mirna", path.via);
  });
  box(52, middle, 100, "lncrna", lncrna);
  box(528, middle, 140, "disease", disease);
  return make("svg", { viewBox: `0 0 600 ${height}`, role: "img", "aria-label": "The paths listed below" }, ...lines, ...boxes);
}

function drawEvidence(row) {
  const lncrna = lncrnaOf(row), disease = diseaseOf(row), evidence = data.evidence[row], panel = byId("evidence");
  const table = (rows) => make("table", {}, ...rows.map(([number, ...text]) =>
    make("tr", {}, make("td", { class: "number" }, number), make("td", {}, ...text))));
  panel.replaceChildren(make("h2", {}, `${lncrna[NAME]} and ${disease[NAME]}`), make("p", { class: "quiet" },
    `Known diseases of the lncRNA: ${lncrna[DEGREE]}. Known lncRNAs of the disease (${disease[ID]}): ${disease[DEGREE]}.`));
  if (!evidence) {
    panel.append(make("p", {}, "This page holds evidence only for each disease's first candidates. ",
      make("code", {}, "lncgraph explain"), " gives it for any pair."));
    return;
  }
  panel.append(make("h3", {}, "Strongest paths in the graph"));
  if (!evidence.paths.length) panel.append(make("p", {}, "No path supports this pair."));
  else panel.append(picture(lncrna[NAME], disease[NAME], evidence.paths), table(evidence.paths.map((path) => [
    `${Math.round(100 * path.share)}%`, `${path.sentence}. `,
    path.link ? make("a", { href: path.link, target: "_blank", rel: "noreferrer" }, "PubMed") : ""])));
  if (evidence.reasons.length) {
    panel.append(make("h3", {}, panel.dataset.reasons), make("p", { class: "quiet" }, panel.dataset.weights),
      table(evidence.reasons.map(([text, weight]) => [weight.toPrecision(2), text])));
  }
}

for (const header of document.querySelectorAll("th[data-sort]")) {
  header.onclick = () => {
    const column = header.dataset.sort;
    view.descending = column === view.sort ? !view.descending : column === "score" || column === "specificity";
    view.sort = column;
    refresh();
  };
}
byId("search").oninput = refresh;
byId("more").onclick = () => { view.shown += PAGE; drawRows(); };
refresh();
