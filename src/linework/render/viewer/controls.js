// biome-ignore-all lint/correctness/noUnusedVariables: the files are joined into one script
// The viewer's buttons and download menu.

function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function make(tag, attributes, ...children) {
  const element = withAttributes(document.createElement(tag), attributes);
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
