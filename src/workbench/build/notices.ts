/** The licence of every package that has code or data in the bundle. */

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const RULE = "=".repeat(78);

export async function notices(metafile: Metafile): Promise<string> {
  const folders = new Set<string>();
  for (const output of Object.values(metafile.outputs)) {
    for (const [path, { bytesInOutput }] of Object.entries(output.inputs)) {
      const folder = path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
      if (folder && bytesInOutput) folders.add(folder);
    }
  }
  const packages = new Set(await Promise.all([...folders].sort().map(notice)));
  const preface = await readFile(new URL("notices.txt", import.meta.url), "utf8");
  return [preface, ...packages].join(`\n${RULE}\n`);
}

async function notice(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(
    await readFile(join(folder, "package.json"), "utf8"),
  );
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return [`${name} ${version} (${license})\n`, ...texts].join("\n");
}
