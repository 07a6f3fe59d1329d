// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The viewer. `root` holds a header, a diagram's SVG and its outline; this adds everything else.

// What can be found and selected: the outline's entries with their parts of the SVG, and other text.
function readItems(root, svg) {
  const items = new Map();
  for (const role of ["node", "group", "edge"]) {
    for (const entry of root.querySelectorAll(`li[data-lw-${role}]`)) {
      const id = entry.getAttribute(`data-lw-${role}`);
      const details = [...entry.querySelectorAll("i")].map((detail) => detail.textContent);
      const label = entry.querySelector("b")?.textContent ?? "";
      items.set(`${role}=${id}`, { role, id, label, details, parts: [] });
    }
  }
  for (const part of svg.querySelectorAll("[data-lw-id]")) {
    const { lwRole, lwId, lwFrom, lwTo } = part.dataset;
    const item = items.get(`${lwRole}=${lwId}`);
    const end = (id) => items.get(`node=${id}`) ?? items.get(`group=${id}`);
    if (!item) continue;
    item.parts.push(part);
    item.ends = lwRole === "edge" ? [end(lwFrom), end(lwTo)] : [];
    // A click selects a node; its link moves to the card.
    for (const link of lwRole === "node" ? part.querySelectorAll("a") : []) {
      item.link = link.href.baseVal;
      link.replaceWith(...link.childNodes);
    }
  }
  const texts = [...svg.querySelectorAll("text:not([data-lw-id] *)")];
  const loose = texts.map((text) => ({
    label: text.textContent,
    details: [],
    parts: [text],
    ends: [],
  }));
  return [...items.values(), ...loose].filter((item) => item.parts.length);
}

// In the SVG's own coordinates, whatever transforms the parts lie under.
function boxOf(parts, svg) {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const corner = (pick, across, down) =>
    new DOMPoint(
      pick(...boxes.map((box) => box[across])),
      pick(...boxes.map((box) => box[down])),
    ).matrixTransform(svg.getScreenCTM().inverse());
  const [from, to] = [corner(Math.min, "left", "top"), corner(Math.max, "right", "bottom")];
  return { x: from.x - 6, y: from.y - 6, width: to.x - from.x + 12, height: to.y - from.y + 12 };
}

function fillCard(card, item, edges, choose) {
  const rows = edges.flatMap((edge) => {
    const outward = edge.ends[0] === item;
    const others = edge === item ? edge.ends : [edge.ends[outward ? 1 : 0]];
    return others.filter(Boolean).map((other) => {
      const mark = edge === item ? "" : outward ? "→ " : "← ";
      const note = make("small", {}, edge === item ? "" : edge.label);
      return button({ class: "lw-row" }, () => choose(other), mark + other.label, note);
    });
  });
  card.replaceChildren(
    make("b", {}, item.label || "Connection"),
    ...item.details.map((detail) => make("p", {}, detail)),
    ...(item.link ? [make("a", { href: item.link }, "Open link ›")] : []),
    make("div", {}, ...rows),
    iconButton("close", "Clear the selection", () => choose(null)),
  );
}

function mountViewer(root, { downloads, onPlace = () => {} }) {
  const svg = root.querySelector("svg");
  const items = readItems(root, svg);
  const owners = new Map(items.flatMap((item) => item.parts.map((part) => [part, item])));
  const drawn =
    "[data-lw-id], :is(path, rect, ellipse, text, image, use):not([data-lw-id] *, defs *, svg > *)";
  const marks = [...svg.querySelectorAll(drawn)];
  const frames = [...root.querySelectorAll("[data-lw-frame]")];
  const help = "Diagram. Arrow keys pan, plus and minus zoom, 0 fits, slash finds.";
  const stage = make("div", { class: "lw-stage", tabindex: 0, role: "group", "aria-label": help });
  const card = make("div", { class: "lw-card", role: "status", hidden: "" });
  const ring = document.createElementNS(svg.namespaceURI, "rect");
  const percent = button({ class: "lw-row", title: "Actual size" }, () => camera.zoom(1 / scale));
  const frameName = make("span", { "aria-live": "polite" }, "All frames");
  const search = searchField(items, choose);
  let [selected, frameNumber, scale] = [null, 0, 1];

  function select(item, leastScale = 0) {
    selected = item;
    const edges = items.filter(
      (edge) => edge.role === "edge" && (edge === item || edge.ends.includes(item)),
    );
    const near = new Set([item, ...edges, ...edges.flatMap((edge) => edge.ends)]);
    const singledOut = item?.role === "node" || item?.role === "edge";
    for (const mark of marks) {
      mark.classList.toggle(
        "lw-dim",
        singledOut && !(owners.has(mark) && near.has(owners.get(mark))),
      );
    }
    ring.remove();
    card.hidden = !item?.role;
    onPlace(item?.role ? `${item.role}=${encodeURIComponent(item.id)}` : "");
    if (!item) return;
    const box = boxOf(item.parts, svg);
    for (const [name, value] of Object.entries({ ...box, rx: 10, class: "lw-ring" })) {
      ring.setAttribute(name, value);
    }
    if (item.role !== "edge") svg.append(ring);
    fillCard(card, item, edges, choose);
    const isSheet = card.offsetWidth > stage.clientWidth / 2;
    const [left, bottom] = isSheet ? [0, card.offsetHeight + 68] : [card.offsetWidth + 16, 0];
    camera.reveal(box, { left, bottom }, leastScale);
  }

  function choose(item) {
    select(item, 0.8);
    stage.focus();
  }

  // Number 0 is the whole drawing.
  function showFrame(number) {
    frameNumber = (number + frames.length + 1) % (frames.length + 1);
    const entry = frames[frameNumber - 1];
    const [x, y, width, height] = entry?.dataset.lwFrame.split(" ").map(Number) ?? [];
    const count = entry ? make("small", {}, `${frameNumber}/${frames.length}`) : "";
    frameName.replaceChildren(count, entry?.textContent ?? "All frames");
    camera.frame(entry && { x, y, width, height });
    onPlace(entry ? `frame=${frameNumber}` : "");
  }

  function goTo(place) {
    const item = items.find(({ role, id }) => role && [`${role}=${id}`, id].includes(place));
    const number = Number(place.match(/^frame=(\d+)$/)?.[1]);
    if (frames[number - 1]) showFrame(number);
    else if (item || selected) select(item, 0.8);
  }

  function onKey(event) {
    const item = owners.get(event.target);
    const action = {
      ArrowLeft: () => camera.pan(-80, 0, true),
      ArrowRight: () => camera.pan(80, 0, true),
      ArrowUp: () => camera.pan(0, -80, true),
      ArrowDown: () => camera.pan(0, 80, true),
      "+": () => camera.zoom(1.25),
      "=": () => camera.zoom(1.25),
      "-": () => camera.zoom(0.8),
      0: () => showFrame(0),
      "/": () => search.firstChild.focus(),
      PageDown: () => showFrame(frameNumber + 1),
      PageUp: () => showFrame(frameNumber - 1),
      Enter: item && (() => select(item)),
      " ": item && (() => select(item)),
      Escape: selected && (() => choose(null)),
    }[event.key];
    // A site's own shortcuts must not act on the page behind.
    event.stopPropagation();
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!action || taken || event.target.matches("input")) return;
    event.preventDefault();
    action();
  }

  // Labels appear in the card and the list too, where the reader's own fonts may lack their script.
  const faces = [...document.fonts].map((face) => face.family).filter((name) => /^lw-/.test(name));
  root.style.fontFamily = [getComputedStyle(root).fontFamily, ...faces].join();
  svg.replaceWith(stage);
  stage.append(svg);
  svg.setAttribute("role", "none");
  svg.removeAttribute("aria-label");
  for (const { role, parts, label } of items) {
    const button = role === "node" ? { role: "button", tabindex: 0, "aria-label": label } : {};
    for (const [name, value] of Object.entries(button)) parts[0].setAttribute(name, value);
  }
  root.firstElementChild.append(search, ...(downloads.length ? [downloadMenu(downloads)] : []));
  const previous = iconButton("previous", "Previous frame", () => showFrame(frameNumber - 1));
  const next = iconButton("next", "Next frame", () => showFrame(frameNumber + 1));
  root.append(
    card,
    frames.length ? make("div", { class: "lw-bar lw-frames" }, previous, frameName, next) : "",
    make(
      "div",
      { class: "lw-bar" },
      iconButton("out", "Zoom out", () => camera.zoom(0.8)),
      percent,
      iconButton("in", "Zoom in", () => camera.zoom(1.25)),
      iconButton("expand", "Fit", () => showFrame(0)),
    ),
  );
  const camera = mountCamera(stage, svg, {
    onTap: (target) => {
      const item = owners.get(target.closest("[data-lw-id]"));
      select(item === selected || item?.role === "group" ? null : item);
    },
    onMove: (to) => {
      scale = to;
      percent.textContent = `${Math.round(scale * 100)}%`;
    },
  });
  root.addEventListener("keydown", onKey);
  stage.addEventListener("focusin", ({ target }) => {
    if (target === stage || !target.matches(":focus-visible")) return;
    camera.reveal(boxOf([target], svg), { left: 0, bottom: 0 }, 0);
  });
  stage.focus();
  return { goTo, stop: camera.stop };
}
