// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// A diagram's items: what can be found and selected, where each is, and how they are connected.

// The outline's entries, each with its parts of the SVG. Frames and loose text have only a box.
function readItems(root, svg) {
  const items = new Map();
  const add = (role, id, more) => {
    const place = `${role}=${encodeURIComponent(String(id).toWellFormed?.() ?? id)}`;
    const item = { role, id: String(id), place, details: [], parts: [], ends: [], edges: [] };
    items.set(`${role}=${id}`, Object.assign(item, more));
  };
  for (const role of ["node", "group", "edge", "frame", "text"]) {
    root.querySelectorAll(`li[data-lw-${role}]`).forEach((entry, index) => {
      const value = entry.getAttribute(`data-lw-${role}`);
      if (role === "frame" || role === "text") {
        const [x, y, width, height] = value.split(" ").map(Number);
        add(role, index + 1, { label: entry.textContent, box: { x, y, width, height } });
      } else {
        add(role, value, {
          data: entry.dataset,
          sentence: entry.textContent,
          reading: entry.firstChild.textContent.replace(/: $/, ""),
          label: entry.querySelector("b")?.textContent ?? "",
          details: [...entry.querySelectorAll("i")].map((detail) => detail.textContent),
        });
      }
    });
  }
  const named = (id) => items.get(`node=${id}`) ?? items.get(`group=${id}`);
  for (const part of svg.querySelectorAll("[data-lw-id]")) {
    const { lwRole, lwId, lwFrom, lwTo } = part.dataset;
    const item = items.get(`${lwRole}=${lwId}`);
    if (!item || item.parts.push(part) > 1) continue;
    item.parent = items.get(`group=${item.data.lwParent}`);
    if (lwRole !== "edge") continue;
    if (item.data.lwStep) item.label = item.label.replace(`step ${item.data.lwStep}, `, "");
    // From here on, an edge's ends are in the order in which its arrowheads have it read.
    const direction = item.data.lwDirection;
    item.ends = (direction === "back" ? [lwTo, lwFrom] : [lwFrom, lwTo]).map(named);
    item.sign = { both: "↔", none: "—" }[direction] ?? "→";
    for (const end of new Set(item.ends)) end?.edges.push(item);
  }
  svg.querySelectorAll("a:not([data-lw-id] *)").forEach((link, index) => {
    const label = link.textContent.replace(/\s+/g, " ").trim();
    add("link", index + 1, { label: label || "Link", parts: [link] });
  });
  return [...items.values()].filter((item) => item.box || item.parts.length);
}

// In the SVG's own coordinates, whatever transforms the item's parts lie under.
function boxOf(item, svg) {
  if (item.box) return item.box;
  const onScreen = enclosing(item.parts.map((part) => part.getBoundingClientRect()));
  const matrix = svg.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(onScreen.x, onScreen.y).matrixTransform(matrix);
  item.box = { x, y, width: onScreen.width * matrix.a, height: onScreen.height * matrix.d };
  return item.box;
}

function enclosing(boxes, margin = 0) {
  const [x, y] = ["x", "y"].map((axis) => Math.min(...boxes.map((box) => box[axis])) - margin);
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + margin - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + margin - y;
  return { x, y, width, height };
}

function encloses(outer, { x, y, width = 0, height = 0 }) {
  const [right, bottom] = [outer.x + outer.width, outer.y + outer.height];
  return outer.x <= x && outer.y <= y && x + width <= right && y + height <= bottom;
}

function ringAround(item, svg) {
  const ring = document.createElementNS(svg.namespaceURI, "rect");
  return withAttributes(ring, { ...enclosing([boxOf(item, svg)], 6), rx: 10, class: "lw-ring" });
}

// The groups that an item lies in, from the inside out. A hand-edited scene may hold a cycle.
function groupsAround(item) {
  const groups = new Set();
  for (let group = item.parent; group && !groups.has(group); group = group.parent) {
    groups.add(group);
  }
  return [...groups];
}

// The items and edges that arrows lead to from `start`, or from which they lead to it.
// An arrow at a group counts for all of its members. A line without arrowheads leads nowhere.
function traceFrom(start, way, items) {
  const near = way === "downstream" ? 0 : 1;
  const members = new Map(items.map((item) => [item, []]));
  for (const item of items) members.get(item.parent)?.push(item);
  const [reached, edges] = [new Set([start]), new Set()];
  for (const item of reached) {
    for (const member of members.get(item) ?? []) reached.add(member);
    for (const holder of [item, ...groupsAround(item)]) {
      for (const edge of holder.edges) {
        const other = edge.ends[edge.ends[0] === holder ? 1 : 0];
        const leads = edge.sign === "↔" || (edge.sign === "→" && edge.ends[near] === holder);
        if (!leads || !other) continue;
        edges.add(edge);
        reached.add(other);
      }
    }
  }
  const isBeyond = (item) => item !== start && !groupsAround(item).includes(start);
  return { reached: [...reached].filter(isBeyond), edges: [...edges] };
}

// A sequence's messages from the top down, or else the numbered edges by their numbers.
function stepsOf(items) {
  const edges = items.filter((item) => item.role === "edge");
  if (items.some((item) => item.data?.lwLifeline)) return edges;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const numbered = edges.filter((edge) => edge.data.lwStep);
  return numbered.sort((a, b) => compare(a.data.lwStep, b.data.lwStep));
}
