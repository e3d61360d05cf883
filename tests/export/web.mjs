// Usage: node web.mjs chromium|firefox WORK_FOLDER GAME_PAGE TITLE PLAYER_JS REPLAY...
//
// A browser's half of tests/export/web.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { testControls } from "./web_controls.mjs";
import { testDevices } from "./web_devices.mjs";
import {
  browser, game, player, replays, status, targetShare, test, title, work,
} from "./web_harness.mjs";
import { testStorage } from "./web_storage.mjs";

const listenForSound = `
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
    start.call(this, when);
  };`;

async function playWithKeys(page) {
  assert.equal(await page.evaluate("document.title"), title);
  await page.press("Enter");
  await page.until(status("playing, score 0,"));
  await page.until(async () => (await targetShare(page)) > 0.03);

  await page.key("ArrowRight", true);
  await page.until(status("score 500,"));
  await page.until(async () => (await targetShare(page)) === 0);
  await page.until("window.heard");
  const isOwn = (url) => url.startsWith("data:") || url === pathToFileURL(game).href;
  assert.deepEqual(page.requests.filter((url) => !isOwn(url)), []);
}

async function playWithMouse(page) {
  await page.mouse("mousePressed", 200, 20);
  await page.mouse("mouseReleased", 200, 20);
  await page.until(status("playing"));
  await page.mouse("mousePressed", 340, 225);
  await page.until(status("score 500,"));
}

async function fitPage(page) {
  await page.resize({ width: 250, height: 350, density: 2 });
  await page.until("Module.canvas.width === 500 && Module.canvas.height === 700");
}

/** A page that runs the same player as `kasuri-player --verify`. */
function verifyingPage() {
  const files = replays.map((path) => [basename(path), readFileSync(path).toString("base64")]);
  copyFileSync(player, `${work}/player.js`);
  writeFileSync(`${work}/verify.html`, `<script>
    const files = ${JSON.stringify(files)};
    const lines = [];
    var Module = {
      arguments: ["--verify", ...files.map(([name]) => name)],
      preRun: () => files.forEach(([name, text]) =>
        Module.FS.writeFile(name, Uint8Array.from(atob(text), (c) => c.charCodeAt(0)))),
      print: (line) => lines.push(line),
      printErr: (line) => lines.push(line),
      postRun: () => (window.ended = true),
    };
  </script><script src="player.js"></script>`);
  return `${work}/verify.html`;
}

async function verifyReplays(page) {
  await page.until("window.ended");
  const lines = await page.evaluate("lines");
  console.log(lines.join("\n"));
  for (const path of replays) {
    assert(lines.some((line) => line.startsWith(`${basename(path)}: ok, won`)), path);
  }
}

async function explainNoWebGl(page) {
  await page.until("document.body.innerText.includes('no WebGL 2')");
}

try {
  await test("keys play, with picture, score and sound, and no request", game,
    { prelude: listenForSound }, playWithKeys);
  await test("the mouse plays", game, {}, playWithMouse);
  await test("the picture fits the page", game, {}, fitPage);
  await testControls();
  await testStorage();
  await testDevices();

  copyFileSync(game, `${work}/no-gl.html`);
  await test("without WebGL 2 the page says so", `${work}/no-gl.html`,
    { prelude: "HTMLCanvasElement.prototype.getContext = () => null" }, explainNoWebGl);
  await test("every replay verifies", verifyingPage(), {}, verifyReplays);
} finally {
  await browser.close();
}
