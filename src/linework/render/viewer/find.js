// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// Finds items by their words, and the field that lists them.

// Letter case, accents and line breaks make no difference.
function folded(text) {
  const bare = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().replace(/\s+/g, " ").trim();
}

// The items that hold every word of the query. The earlier the whole phrase comes, the better.
function matching(items, query) {
  const phrase = folded(query);
  const ranked = items.flatMap((item) => {
    item.words ??= folded([item.label, ...item.details].join(" "));
    const holdsAll = phrase.split(" ").every((word) => item.words.includes(word));
    const at = item.words.indexOf(phrase);
    const rank = item.words === phrase ? -1 : at < 0 ? Number.MAX_VALUE : at;
    return phrase && holdsAll && item.role !== "link" ? [{ item, rank }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

// `choose` gets the item, or null if the reader gives up.
function searchField(items, choose) {
  const list = make("div", { id: "lw-matches", role: "listbox", "aria-label": "Matches" });
  const count = make("small", { role: "status" });
  const results = make("div", { class: "lw-results" }, count, list);
  const input = make("input", {
    role: "combobox",
    placeholder: "Find",
    autocomplete: "off",
    "aria-label": "Find a label",
    "aria-controls": list.id,
  });
  let [matches, active] = [[], 0];

  function show(open) {
    results.hidden = !open || !input.value.trim();
    list.hidden = !matches.length;
    const row = !results.hidden && list.children[active];
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    withAttributes(input, { "aria-expanded": !!row, "aria-activedescendant": row?.id ?? "" });
    if (row) withAttributes(row, { "aria-selected": true }).scrollIntoView({ block: "nearest" });
  }

  function search() {
    [matches, active] = [matching(items, input.value), 0];
    const rows = matches.map((item, place) => {
      const note = make("small", {}, item.details[0] ?? item.parent?.label ?? routeOf(item));
      const row = make("div", { id: `lw-match-${place}`, role: "option" }, item.label, note);
      row.addEventListener("click", () => accept(item));
      return row;
    });
    list.replaceChildren(...rows);
    count.textContent = `${rows.length || "No"} match${rows.length > 1 ? "es" : ""}`;
    show(true);
  }

  function accept(item) {
    input.value = "";
    choose(item);
    show(false);
  }

  results.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") accept(null);
    else if (results.hidden || !matches.length) return;
    else if (event.key === "Enter") accept(matches[active]);
    else if (step !== undefined) {
      active = (active + step) % matches.length;
      show(true);
    } else return;
    event.preventDefault();
  });
  show(false);
  return make("div", { class: "lw-search lw-find" }, input, results);
}
