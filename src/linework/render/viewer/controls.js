// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The viewer's buttons, download menu and search field.

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(attributes, action, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

function iconButton(icon, label, action) {
  return button({ class: `lw-icon lw-${icon}`, title: label, "aria-label": label }, action);
}

function closeWhenLeft(menu) {
  const listeners = ["click", "focusin", "keydown"];
  const close = (event) => {
    const inside = menu.contains(event.target);
    if (event.type === "keydown") {
      if (event.key !== "Escape") return;
      event.preventDefault();
      menu.firstChild.focus();
    } else if (inside && !(event.type === "click" && event.target.closest("a"))) return;
    menu.open = false;
  };
  menu.addEventListener("toggle", () => {
    const change = menu.open ? "addEventListener" : "removeEventListener";
    for (const type of listeners) document[change](type, close, true);
  });
}

function downloadMenu(links) {
  const named = { class: "lw-icon lw-download", title: "Download", "aria-label": "Download" };
  const list = make("span", {}, ...links);
  const menu = make("details", { class: "lw-menu" }, make("summary", named), list);
  closeWhenLeft(menu);
  return menu;
}

// A field that lists the items whose label or description holds what is typed.
function searchField(items, choose) {
  const results = make("div", { class: "lw-results", id: "lw-results", role: "listbox" });
  const input = make("input", {
    role: "combobox",
    placeholder: "Find",
    autocomplete: "off",
    "aria-label": "Find a label",
    "aria-controls": results.id,
  });
  let [matches, active] = [[], 0];

  function show(open) {
    const rows = matches.map((item, place) => {
      const state = { id: `lw-result-${place}`, role: "option", "aria-selected": place === active };
      const row = make("div", state, item.label, make("small", {}, item.details[0] ?? ""));
      row.addEventListener("click", () => accept(item));
      return row;
    });
    const none = make("div", { role: "option", "aria-disabled": true }, "No match");
    results.replaceChildren(...(rows.length ? rows : [none]));
    results.hidden = !open || !input.value.trim();
    input.setAttribute("aria-expanded", !results.hidden);
    input.setAttribute("aria-activedescendant", (!results.hidden && rows[active]?.id) || "");
  }

  function search() {
    const wanted = input.value.trim().toLowerCase();
    const rank = (item) => `${item.label} ${item.details.join(" ")}`.toLowerCase().indexOf(wanted);
    matches = items.filter((item) => item.label && rank(item) >= 0);
    matches = matches.sort((a, b) => rank(a) - rank(b)).slice(0, 8);
    active = 0;
    show(true);
  }

  function accept(item) {
    input.value = "";
    choose(item);
    show(false);
  }

  results.setAttribute("aria-label", "Matches");
  results.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("input", search);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[event.key];
    if (results.hidden || event.isComposing) return;
    if (event.key === "Enter" && matches[active]) accept(matches[active]);
    else if (event.key === "Escape") accept(null);
    else if (step !== undefined) {
      active = (active + step) % (matches.length || 1);
      show(true);
    } else return;
    event.preventDefault();
  });
  show(false);
  return make("div", { class: "lw-search lw-find" }, input, results);
}
