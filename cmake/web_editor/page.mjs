// Usage: node page.mjs OUTPUT PROGRAM NOTICES TEMPLATES FONT...
//
// Makes the editor's one HTML file. PROGRAM is Emscripten's script, with its .wasm beside it.

import { existsSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const [output, program, notices, templates, ...fonts] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const text = (...path) => readFileSync(join(...path), "utf8");

/** The files that the page unpacks, each by its path there. */
const files = new Map([["program", program.replace(/\.js$/, ".wasm")]]);

function addFolder(folder, to) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [from, path] = [join(folder, entry.name), `${to}/${entry.name}`];
    if (entry.isDirectory()) addFolder(from, path);
    else files.set(path, from);
  }
}

const share = "/kasuri/share/kasuri";
addFolder(join(root, "levels"), `${share}/levels`);
for (const font of fonts) files.set(`${share}/fonts/${basename(font)}`, font);
for (const name of ["inter", "vlgothic", "wqy-microhei"]) {
  // An export passes on the terms of the fonts that it holds.
  const terms = `/usr/share/doc/fonts-${name}/copyright`;
  if (existsSync(terms)) files.set(`${share}/fonts/fonts-${name}.txt`, terms);
}
for (const system of ["web", "windows", "linux"]) {
  const folder = join(templates, system);
  if (existsSync(folder)) addFolder(folder, `${share}/templates/${system}`);
  else console.warn(`warning: there is no ${system} template, so the page cannot export to it`);
}

/** See bytesOf() in page.js. Base 64 would make the page a megabyte and a half larger. */
function inBase85(bytes) {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const signs = Buffer.alloc((padded.length / 4) * 5);
  for (let word = 0; word < padded.length / 4; word++) {
    let rest = padded.readUInt32BE(4 * word);
    for (let place = 4; place >= 0; place--, rest = Math.floor(rest / 85)) {
      signs[5 * word + place] = 40 + (rest % 85);
    }
  }
  return `${padded.length - bytes.length}${signs.toString("latin1").replaceAll("<", "#")}`;
}

// Large files go in pieces, so that the progress bar moves while a slow host sends them.
const pieceBytes = 3 << 17;
const pieces = [...files].flatMap(([path, from]) => {
  const packed = gzipSync(readFileSync(from));
  return Array.from({ length: Math.ceil(packed.length / pieceBytes) }, (_, i) =>
    [path, inBase85(packed.subarray(i * pieceBytes, (i + 1) * pieceBytes))]);
});

const asHtml = (plain) => plain.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const asScript = (code) => code.replace(/<(?=\/script|!--)/gi, "\\x3C");
const all = pieces.reduce((sum, [, data]) => sum + data.length, 0);
let loaded = 0;

const web = join(root, "editor/ui/web");
const scripts = ["stores", "mirror", "storage", "transfers", "workers", "keys", "pointer", "page"];
const values = {
  icon: `data:image/svg+xml;base64,${btoa(text(root, "cmake/install/kasuri.svg"))}`,
  notices: asHtml(text(notices)),
  program: asScript(text(program)),
  script: asScript(scripts.map((name) => text(web, `${name}.js`)).join("\n")),
  files: pieces.map(([path, data]) =>
    `<script type="text/plain" data-path="${asHtml(path)}">${data}</script>` +
    `<script>progress.value = ${((loaded += data.length) / all / 2).toFixed(3)}</script>`).join("\n"),
};

writeFileSync(`${output}.new`, text(web, "page.html").replace(/{{(\w+)}}/g, (_, name) => values[name]));
renameSync(`${output}.new`, output);
