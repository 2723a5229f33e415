// Copies the libraries that the page embeds from node_modules to static/vendor,
// with their licences. With --check it only reports those that differ.
import { copyFileSync, readFileSync } from "node:fs";

const sources = {
  "preact.js": "preact/dist/preact.mjs",
  "preact-hooks.js": "preact/hooks/dist/hooks.mjs",
  "preact-LICENSE.txt": "preact/LICENSE",
  "htm.js": "htm/dist/htm.module.js",
  "htm-LICENSE.txt": "htm/LICENSE",
};

for (const [name, source] of Object.entries(sources)) {
  const [from, to] = [`node_modules/${source}`, `static/vendor/${name}`];
  if (!process.argv.includes("--check")) {
    copyFileSync(from, to);
  } else if (!readFileSync(from).equals(readFileSync(to))) {
    console.error(`${to} is not the locked version; run npm run vendor`);
    process.exitCode = 1;
  }
}
