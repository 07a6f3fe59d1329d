// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The card about the selected item: its description, its link, its neighbours and its traces.

// As "Storefront → Orders". It is empty for anything but an edge.
function routeOf({ ends, sign }) {
  return ends
    .map((end) => end?.label ?? "")
    .join(` ${sign} `)
    .trim();
}

function cardRow(item, choose, note = "") {
  return button({ class: "lw-row" }, () => choose(item), item.label, make("small", {}, note));
}

function neighbourRows(item, choose) {
  if (item.role === "edge") {
    return [...new Set(item.ends)].filter(Boolean).map((end) => cardRow(end, choose));
  }
  return item.edges.flatMap((edge) => {
    const isSource = edge.ends[0] === item;
    const other = edge.ends[isSource ? 1 : 0];
    if (!other) return [];
    const { lwRelation = "" } = edge.data;
    const row = cardRow(
      other,
      choose,
      [isSource ? "" : lwRelation, edge.label].filter(Boolean).join(": "),
    );
    // So that it reads "is a kind of Animal", and from the other end "Duck is a kind of".
    if (isSource && lwRelation) row.prepend(make("small", { class: "lw-relation" }, lwRelation));
    row.prepend(make("span", {}, `${edge.sign === "→" && !isSource ? "←" : edge.sign} `));
    return [withAttributes(row, { title: edge.sentence, "aria-label": edge.sentence })];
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
    ? traces[way].reached.map((other) => cardRow(other, choose, other.parent?.label))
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
