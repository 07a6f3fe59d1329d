// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The viewer. `root` holds a header, a diagram's SVG and its outline; this adds everything else.
// A place is what an address holds: `node=api`, `node=api&trace=upstream`, `step=3` or `frame=2`.

function itemAt(place, items) {
  const asked = new URLSearchParams(place);
  const isNamed = ({ role, id }) => asked.get(role) === id;
  const isBareId = ({ data, id }) => data && asked.get(id) === "";
  return items.find(isNamed) ?? items.find(isBareId);
}

function mountViewer(root, { downloads, onPlace }) {
  const svg = root.querySelector("svg");
  const items = readItems(root, svg);
  const drawn =
    "[data-lw-id], :is(path, rect, ellipse, text, image, use):not([data-lw-id] *, defs *, svg > *)";
  const strip = participantStrip(root, svg);
  // Lifelines and frames belong to no item, but a message cannot be read without them.
  const marks = [...svg.querySelectorAll(strip ? "[data-lw-id]" : drawn)];
  const frames = items.filter((item) => item.role === "frame");
  const stops = frames.length ? frames : stepsOf(items);
  const stopName = frames.length ? "frame" : "step";
  const help = "Diagram. Arrow keys pan, plus and minus zoom, 0 fits, slash finds.";
  const stage = make("div", { class: "lw-stage", tabindex: 0, role: "group", "aria-label": help });
  const card = make("div", { class: "lw-card", role: "group", tabindex: -1, hidden: "" });
  const percent = button({ class: "lw-row", title: "Actual size" }, () => camera.actualSize());
  const position = make("span", { "aria-live": "polite" });
  const search = searchField(items, (item) => (item ? choose(item) : stage.focus()));
  let [selected, ring] = [null, null];

  // Keeps `bright` as it is and dims the rest. Without any, nothing is dimmed.
  function emphasise(item, bright = []) {
    const withGroups = bright.filter(Boolean).flatMap((each) => [each, ...groupsAround(each)]);
    const parts = new Set(withGroups.flatMap((each) => each.parts));
    for (const mark of marks) mark.classList.toggle("lw-dim", parts.size > 0 && !parts.has(mark));
    ring?.remove();
    ring = item && item.role !== "edge" && item.role !== "frame" ? ringAround(item, svg) : null;
    svg.append(ring ?? "");
    selected = item;
    const number = stops.indexOf(item) + 1;
    const all = frames.length ? "All frames" : `${stops.length} step${stops[1] ? "s" : ""}`;
    position.replaceChildren(
      number ? make("small", {}, `${number}/${stops.length}`) : "",
      number ? item.label : all,
      number && routeOf(item) ? make("small", {}, routeOf(item)) : "",
    );
  }

  function withNeighbours(item) {
    const edges = item.role === "edge" ? [item] : item.edges;
    return [item, ...edges, ...edges.flatMap((edge) => edge.ends)];
  }

  function select(item, leastScale = 0, asked = "") {
    if (item?.role === "frame") return showStop(Number(item.id));
    card.hidden = !item?.parts.length;
    if (!item) {
      emphasise(null);
      return onPlace("");
    }
    // In a sequence, what a participant leads to depends on the moment.
    const ways = !strip && item.data && item.role !== "edge" ? ["upstream", "downstream"] : [];
    const traces = Object.fromEntries(ways.map((way) => [way, traceFrom(item, way, items)]));
    const way = ways.find((name) => name === asked && traces[name].reached.length);
    const members = items.filter((other) => groupsAround(other).includes(item));
    const traced = way ? [item, ...members, ...traces[way].reached, ...traces[way].edges] : [];
    const isSingledOut = item.role === "edge" || (item.role === "node" && !item.isContainer);
    emphasise(item, way || !isSingledOut ? traced : withNeighbours(item));
    fillCard(card, item, { traces, way, choose });
    onPlace(item.place + (way ? `&trace=${way}` : ""));
    const boxes = (way ? traced : [item]).map((each) => boxOf(each, svg));
    if (way) camera.frame(enclosing(boxes, 12));
    else camera.reveal(enclosing(boxes, 6), leastScale);
  }

  // Focus goes to the card, and from there back to the item.
  function choose(item, way) {
    const left = selected;
    select(item, 0.8, way);
    if (item) (card.hidden ? stage : card).focus();
    else focusOn(left);
  }

  function focusOn(item) {
    (item?.parts[0]?.hasAttribute("tabindex") ? item.parts[0] : stage).focus({
      preventScroll: true,
    });
  }

  // Number 0 is the whole diagram.
  function showStop(asked) {
    const number = (asked + stops.length + 1) % (stops.length + 1);
    const stop = stops[number - 1];
    const isStep = stop?.role === "edge";
    if (card.contains(document.activeElement)) stage.focus();
    card.hidden = !stop?.link;
    if (stop?.link) fillCard(card, stop, { traces: {}, choose });
    emphasise(stop, isStep ? withNeighbours(stop) : []);
    onPlace(stop ? `${stopName}=${number}` : "");
    if (!isStep) return camera.frame(stop?.box);
    const shown = strip ? [stop] : withNeighbours(stop).filter(Boolean);
    const boxes = shown.map((each) => boxOf(each, svg));
    camera.reveal(enclosing(boxes, 24), 0.9, true);
  }

  const advance = (by) => stops.length && showStop(stops.indexOf(selected) + 1 + by);
  const fit = () => (selected?.role === "frame" ? showStop(0) : camera.frame());

  function goTo(place) {
    const asked = new URLSearchParams(place);
    const [number, item] = [Number(asked.get(stopName)), itemAt(place, items)];
    if (stops[number - 1]) showStop(number);
    else if (item) choose(item, asked.get("trace"));
    else if (selected) select(null);
  }

  function onKey(event) {
    const { target, key } = event;
    const item = items.find(({ parts }) => parts[0] === target);
    const trace = (way) => selected?.data && (() => card.querySelector(`[name="${way}"]`)?.click());
    const leavesCard = event.shiftKey && [card, card.querySelector("a, :enabled")].includes(target);
    const action = {
      ArrowLeft: () => camera.pan(-80, 0, true),
      ArrowRight: () => camera.pan(80, 0, true),
      ArrowUp: () => camera.pan(0, -80, true),
      ArrowDown: () => camera.pan(0, 80, true),
      "+": () => camera.zoom(1.25),
      "=": () => camera.zoom(1.25),
      "-": () => camera.zoom(0.8),
      0: fit,
      "/": () => search.firstChild.focus(),
      u: !card.hidden && trace("upstream"),
      d: !card.hidden && trace("downstream"),
      PageDown: () => advance(1),
      PageUp: () => advance(-1),
      Enter: item && (() => choose(item)),
      " ": item && (() => choose(item)),
      Tab: leavesCard && (() => focusOn(selected)),
      Escape: selected && (() => choose(null)),
    }[key];
    // A site's own shortcuts must not act on the page behind.
    event.stopPropagation();
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (!action || taken || target.matches("input")) return;
    event.preventDefault();
    action();
  }

  function covered() {
    const [top, bars] = [strip ? 36 : 12, 60];
    if (card.hidden) return { left: 0, top, bottom: bars };
    const isSheet = card.offsetWidth > stage.clientWidth / 2;
    return isSheet
      ? { left: 0, top, bottom: card.offsetHeight + bars + 8 }
      : { left: card.offsetWidth + 16, top, bottom: bars };
  }

  // Labels appear in the card and the list too, where the reader's own fonts may lack their script.
  const faces = [...document.fonts]
    .map((face) => face.family)
    .filter((name) => /^"?lw-/.test(name));
  root.style.fontFamily = [getComputedStyle(root).fontFamily, ...faces].join();
  svg.replaceWith(stage);
  stage.append(svg, strip?.element ?? "");
  svg.setAttribute("role", "none");
  svg.removeAttribute("aria-label");
  root.firstElementChild.append(search, ...(downloads.length ? [downloadMenu(downloads)] : []));
  const previous = iconButton("previous", `Previous ${stopName}`, () => advance(-1));
  const next = iconButton("next", `Next ${stopName}`, () => advance(1));
  root.append(
    card,
    stops.length ? make("div", { class: "lw-bar lw-frames" }, previous, next, position) : "",
    make(
      "div",
      { class: "lw-bar lw-zoom" },
      iconButton("out", "Zoom out", () => camera.zoom(0.8)),
      percent,
      iconButton("in", "Zoom in", () => camera.zoom(1.25)),
      iconButton("expand", "Fit", fit),
    ),
  );
  const camera = mountCamera(stage, svg, {
    covered,
    onTap: (event) => {
      const { item, isExact } = pick(event);
      // A click beside everything clears the selection, even inside a group.
      select(item === selected || (selected && !isExact) ? null : item);
    },
    onMove: (scale) => {
      percent.textContent = `${Math.round(scale * 100)}%`;
      strip?.update();
    },
  });
  const pick = makePickable(items, svg);
  emphasise(null);
  root.addEventListener("keydown", onKey);
  // On the stage, since a browser would make an SVG that listens for focus into a tab stop.
  stage.addEventListener("focusin", ({ target }) => {
    const item = target.matches(":focus-visible") && items.find(({ parts }) => parts[0] === target);
    if (item) camera.reveal(enclosing([boxOf(item, svg)], 6), 0);
  });
  stage.focus();
  return { goTo, stop: camera.stop };
}
