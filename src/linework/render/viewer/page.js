// The viewer as a page of its own: colour scheme, downloads and deep links. It follows viewer.js.

const root = document.querySelector(".lw-viewer");
const original = root.querySelector("svg").cloneNode(true);
// A download leaves this folder, so its links must not depend on it.
for (const link of location.protocol.startsWith("http") ? original.querySelectorAll("a") : []) {
  const href = link.getAttributeNode("xlink:href");
  href.value = make("a", { href: href.value }).href;
}
const html = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function setScheme(dark) {
  html.dataset.lwScheme = dark ? "dark" : "light";
}

// The picture as it is shown now, with its fonts and a background.
function svgFile() {
  const style = document.getElementById("picture").textContent;
  const text = new XMLSerializer().serializeToString(original);
  const { width, height } = original.viewBox.baseVal;
  const size = `viewBox="0 0 ${width} ${height}" width="${width}" height="${height}"`;
  const ground = `<rect width="100%" height="100%" fill="${getComputedStyle(root).backgroundColor}"/>`;
  const scheme = `data-lw-scheme="${html.dataset.lwScheme}"`;
  const file = `<svg xmlns="${original.namespaceURI}" ${size} ${scheme}><style>${style}</style>${ground}${text}</svg>`;
  return new Blob([file], { type: "image/svg+xml" });
}

async function pngFile() {
  const image = new Image();
  image.src = URL.createObjectURL(svgFile());
  await image.decode();
  URL.revokeObjectURL(image.src);
  // Twice the size, as far as every browser's canvas allows.
  const { width, height } = image;
  const scale = Math.min(2, Math.sqrt(16e6 / (width * height)), 16e3 / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function downloadLink(kind, file) {
  const download = `${document.title}.${kind.toLowerCase()}`;
  const link = make("a", { href: "#", download }, kind);
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    make("a", { href: URL.createObjectURL(await file()), download }).click();
  });
  return link;
}

function followAddress() {
  viewer.goTo(location.hash.slice(1));
}

const asked = new URLSearchParams(location.search).get("scheme") ?? html.dataset.lwScheme;
setScheme(asked ? asked === "dark" : prefersDark.matches);
prefersDark.addEventListener("change", () => setScheme(prefersDark.matches));

const fromSite = document.querySelector("template").content.children;
const viewer = mountViewer(root, {
  downloads: [downloadLink("SVG", svgFile), downloadLink("PNG", pngFile), ...fromSite],
  onPlace: (place) => {
    // In a sandboxed frame, such as a notebook's, the address cannot change.
    if (location.protocol === "about:") return;
    history.replaceState(null, "", location.href.split("#")[0] + (place && `#${place}`));
  },
});
root.firstElementChild.append(
  iconButton("scheme", "Switch light and dark", () => setScheme(html.dataset.lwScheme !== "dark")),
);
addEventListener("hashchange", followAddress);
followAddress();
