/** Bundles the workbench into the folder that the edit server serves. */

import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { EXCALIDRAW, FONT_FOLDERS, trimExcalidraw } from "./excalidraw.ts";
import { notices } from "./notices.ts";

const OUT = "src/linework/server/static";

const { outputFiles, metafile } = await build({
  entryPoints: { workbench: "src/workbench/main.tsx" },
  outdir: join(OUT, "assets"),
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome125", "firefox121", "safari17.2"],
  conditions: ["production"],
  define: { "process.env.NODE_ENV": '"production"' },
  loader: { ".woff2": "file" },
  external: ["/fonts/*"],
  legalComments: "none",
  plugins: [trimExcalidraw()],
  metafile: true,
  write: false,
});

const outputs = Object.entries(metafile.outputs);
const entry = outputs.find(([, output]) => output.entryPoint === "src/workbench/main.tsx");
if (!entry?.[1].cssBundle) throw new Error("The bundle has no entry script with a style sheet.");
const withQuery = (path: string) => `/static/${relative(OUT, path).replaceAll("\\", "/")}`;
const page = (await readFile("src/workbench/index.html", "utf8"))
  .replace("%SCRIPT%", withQuery(entry[0]))
  .replace("%STYLES%", withQuery(entry[1].cssBundle));

// The entry's style sheet holds the rules of the lazy chunks too.
const repeated = new Set(outputs.map(([, output]) => output.cssBundle));
repeated.delete(entry[1].cssBundle);

await rm(OUT, { recursive: true, force: true });
for (const file of outputFiles) {
  if (repeated.has(relative(".", file.path).replaceAll("\\", "/"))) continue;
  await mkdir(dirname(file.path), { recursive: true });
  await writeFile(file.path, file.contents);
}
for (const folder of FONT_FOLDERS) {
  await cp(join(EXCALIDRAW, "fonts", folder), join(OUT, "fonts", folder), { recursive: true });
}
await cp("src/workbench/icon.svg", join(OUT, "icon.svg"));
await writeFile(join(OUT, "THIRD-PARTY-NOTICES.txt"), await notices(metafile));
// Last, since the wheel's build hook takes its age for the age of the whole bundle.
await writeFile(join(OUT, "index.html"), page);
