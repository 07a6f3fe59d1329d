// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The card about the selected item: its description, its link, its neighbours and its traces.

// As "Storefront → Orders". It is empty for anything but an edge.
function routeOf({ ends, sign }) {
  return ends
    .map((end) => end?.label ?? "")
    .join(` ${sign} `)
    .trim();
}

function cardRow(item, sign, note, choose, attributes = {}) {
  const action = () => choose(item);
  const mark = sign && make("span", {}, `${sign} `);
  return button(
    { class: "lw-row", ...attributes },
    action,
    mark,
    item.label,
    make("small", {}, note),
  );
}

function neighbourRows(item, choose) {
  if (item.role === "edge") {
    return [...new Set(item.ends)].filter(Boolean).map((end) => cardRow(end, "", "", choose));
  }
  return item.edges.flatMap((edge) => {
    const isSource = edge.ends[0] === item;
    const other = edge.ends[isSource ? 1 : 0];
    const sign = edge.sign === "→" && !isSource ? "←" : edge.sign;
    const note = edge.label || (edge.data.lwRelation ?? "");
    const said = { title: edge.sentence, "aria-label": edge.sentence };
    return other ? [cardRow(other, sign, note, choose, said)] : [];
  });
}

// `traces` has what lies upstream and downstream, if that can be told. `way` is the one shown.
function fillCard(card, item, { traces, way, choose }) {
  const hasTrace = Object.values(traces).some(({ reached }) => reached.length);
  const switches = Object.entries(hasTrace ? traces : {}).map(([name, { reached }]) => {
    const toggle = () => {
      choose(item, name === way ? "" : name);
      card.querySelector(`[name="${name}"]`).focus();
    };
    const words = [`${name[0].toUpperCase()}${name.slice(1)} `, make("small", {}, reached.length)];
    const state = { class: "lw-row", name, "aria-pressed": name === way };
    return Object.assign(button(state, toggle, ...words), { disabled: !reached.length });
  });
  const rows = way
    ? traces[way].reached.map((other) => cardRow(other, "", other.parent?.label ?? "", choose))
    : neighbourRows(item, choose);
  const title = item.label || "Connection";
  const details = item.role === "edge" ? [item.reading] : item.details;
  card.setAttribute("aria-label", title);
  card.replaceChildren(
    make("b", {}, title),
    ...details.map((detail) => make("p", {}, detail)),
    item.link ? make("a", { href: item.link }, "Open link ›") : "",
    hasTrace ? make("span", { class: "lw-traces" }, ...switches) : "",
    make("div", {}, ...rows),
    iconButton("close", "Clear the selection", () => choose(null)),
  );
  card.scrollTop = 0;
}
