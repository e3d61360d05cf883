// Usage: node web.mjs WORK_FOLDER GAME_PAGE TITLE PLAYER_JS REPLAY...
//
// The browser's half of tests/export/web. The game is the one in tests/export/game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Browser } from "./browser.mjs";

const [work, game, title, player, ...replays] = process.argv.slice(2);
const browser = new Browser(`${work}/profile`);

/** The canvas tells screen readers how the game stands. */
const status = (text) => `document.querySelector("canvas").ariaLabel.includes("${text}")`;

/** The share of the page that the game's target covers. */
async function targetShare(page) {
  const filter = "png:- -fuzz 3% -fill black +opaque magenta -fill white -opaque magenta";
  return Number(execFileSync("convert", [...filter.split(" "), "-format", "%[fx:mean]", "info:"], {
    input: await page.screenshot(),
  }));
}

async function test(name, path, options, body) {
  const page = await browser.open(path, options);
  if (path === game) await page.until(status("title"));
  await body(page);
  assert.deepEqual(page.errors, []);
  await page.close();
  console.log(`ok: ${name}`);
}

const listenForSound = `
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.heard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
    start.call(this, when);
  };`;

const plugInGamepad = `
  window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 0,
    axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false, value: 0 })) };
  navigator.getGamepads = () => [pad];`;

async function playWithKeys(page) {
  assert.equal(await page.evaluate("document.title"), title);
  await page.press("Enter");
  await page.until(status("playing, score 0,"));
  await page.until(async () => (await targetShare(page)) > 0.03);

  await page.key("ArrowRight", true);
  await page.until(status("score 500,"));
  await page.until(async () => (await targetShare(page)) === 0);
  await page.until("window.heard");
  assert.deepEqual(page.requests.filter((url) => !url.startsWith("data:")).length, 1);
}

async function playWithMouse(page) {
  await page.mouse("mousePressed", 200, 20);
  await page.mouse("mouseReleased", 200, 20);
  await page.until(status("playing"));
  await page.mouse("mousePressed", 340, 225);
  await page.until(status("score 500,"));
}

async function playWithFingers(page) {
  await page.touch("touchStart", [200, 20]);
  await page.touch("touchEnd");
  await page.until(status("playing"));
  await page.touch("touchStart", [60, 225]);
  await page.touch("touchMove", [340, 225]);
  await page.until(status("score 500,"));
  await page.touch("touchStart", [340, 225], [50, 50]);
  await page.until(status("paused"));
}

async function playWithGamepad(page) {
  await page.evaluate("pad.buttons[0].pressed = true");
  await page.until(status("playing"));
  await page.evaluate("pad.axes[0] = 1");
  await page.until(status("score 500,"));
}

async function fitPage(page) {
  await page.resize({ width: 250, height: 350, density: 2 });
  await page.until("Module.canvas.width === 500 && Module.canvas.height === 700");
}

async function keepSettings(page) {
  await page.press("KeyM");
  const muted = `/"muted": *true/.test(Object.values(localStorage))`;
  await page.until(muted);
  await page.evaluate("document.querySelector('canvas').ariaLabel = ''");
  await page.send("Page.reload");
  await page.until(status("title"));
  await page.press("KeyM");
  await page.until(`!${muted}`);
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
  await test("a finger plays, and a second pauses", game, { touch: true, density: 2 },
    playWithFingers);
  await test("a gamepad plays", game, { prelude: plugInGamepad }, playWithGamepad);
  await test("the picture fits the page", game, {}, fitPage);
  await test("settings outlast the page", game, {}, keepSettings);

  copyFileSync(game, `${work}/no-gl.html`);
  await test("without WebGL 2 the page says so", `${work}/no-gl.html`,
    { prelude: "HTMLCanvasElement.prototype.getContext = () => null" }, explainNoWebGl);
  await test("every replay verifies", verifyingPage(), {}, verifyReplays);
} finally {
  await browser.close();
}
