// Usage: node web_editor.mjs chromium|firefox WORK_FOLDER PAGE KASURI
//
// A designer's journey through the editor in a browser, and what only a browser can get wrong.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { lasting } from "./browser.mjs";
import { EditorPage } from "./web_editor_driver.mjs";

const [browserName, work, path, kasuri] = process.argv.slice(2);
const { start } = await import(`./${browserName}.mjs`);
const profile = `${work}/${browserName}`;
const downloads = `${profile}/downloads`;
const inSource = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });

let browser = await start(profile);
const open = (options) => EditorPage.open(browser, path, options);

/** `body` gives the editors that it leaves open. */
async function test(name, body) {
  if (!name.match(process.env.ONLY ?? "")) return;
  try {
    for (const { page } of await body()) {
      assert.deepEqual(page.errors, []);
      assert.deepEqual(page.requests.filter((url) => !/^(file|blob|data):/.test(url)), []);
      await page.close();
    }
    console.log(`ok: ${browserName}: ${name}`);
  } catch (error) {
    process.exitCode = 1;
    console.error(`FAILED: ${browserName}: ${name}\n${error.stack}`);
  }
}

async function saveAs(editor, name) {
  await editor.press("Ctrl+S");
  await editor.enter(name);
  await editor.until(({ title }) => title === `${name} - Kasuri`);
}

async function place(editor, key, at) {
  await editor.press(key);
  await editor.clickField(at);
  await editor.press("Escape");
}

await test("a level is made, kept through a crash, exported and played", async () => {
  let editor = await open({ beside: lasting });
  await editor.click("New level");
  run("convert", "-size", "64x64", "xc:magenta", `${work}/moth.png`);
  await editor.drop(`${work}/moth.png`);
  await editor.click("New type in category");
  await editor.click("Palette/moth");
  await editor.clickField([120, 200]);
  await place(editor, "1", [240, 560]);
  await place(editor, "2", [340, 100]);

  // The drone's radius is 16.
  await editor.clickField([340, 100]);
  await editor.dragField([356, 100], [376, 100]);

  await editor.press("F5");
  await editor.until(({ playing }) => playing);
  await editor.page.key("ArrowLeft", true);
  await editor.until(({ frame }) => frame > (editor.playedFrom ??= frame) + 10);
  await editor.page.key("ArrowLeft", false);
  await editor.press("F9");
  await editor.command("Save run as replay");
  await editor.enter("run.kreplay");
  await editor.press("Escape");
  await saveAs(editor, "moths.json");

  // No more than five seconds of unsaved work may be lost.
  await place(editor, "2", [400, 300]);
  await sleep(5000);
  await browser.crash();
  browser = await start(profile);
  editor = await open({ beside: lasting });
  await editor.click("Recover");
  await editor.until(({ title, objects }) => title === "*moths.json - Kasuri" && objects === 4);

  await editor.command("Download the project");
  await editor.downloaded(`${downloads}/projects.zip`);
  run("unzip", "-q", `${downloads}/projects.zip`, "-d", work);
  run(kasuri, "check", `${work}/projects/moths.json`);
  run(kasuri, "verify", `${work}/projects/run.kreplay`);
  const { types, objects } = JSON.parse(readFileSync(`${work}/projects/moths.json`, "utf8"));
  assert.deepEqual(objects.map(({ type }) => type), ["moth", "ship", "drone", "drone"]);
  assert.equal(types.moth.sprite.image, "assets/moth.png");
  assert.ok(Math.abs((objects[2].hitboxes ?? types.drone.hitboxes)[0].radius - 36) < 3);

  await editor.press("Ctrl+Shift+E");
  await editor.click("Export");
  await editor.downloaded(`${downloads}/moths.html`);
  const game = await browser.open(`${downloads}/moths.html`);
  const status = (text) => `document.querySelector("canvas")?.ariaLabel?.includes("${text}")`;
  await game.until(status("title"));
  await game.press("Enter");
  await game.until(status("playing"));
  const colors = () => game.screenshot().then((input) =>
    execFileSync("convert", ["png:-", "-format", "%c", "histogram:info:"], { input, encoding: "utf8" }));
  await game.until(async () => (await colors()).includes("#FF00FF"));
  return [editor, { page: game }];
});

await test("a replay from the desktop gives the same hashes, and workers play bots", async () => {
  const countAnswers = `window.answers = 0;
    window.Worker = class extends Worker {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => data && window.answers++);
      }
    };`;
  const editor = await open({ prelude: countAnswers });
  const replay = inSource("tests/portable/every-shape.kreplay");
  await editor.drop(replay);
  await editor.until(({ playing }) => playing);
  await editor.press("F9");
  await editor.command("Save run as replay");
  await editor.enter("again.kreplay");
  const [old, again] = [readFileSync(replay, "utf8"), await editor.read("/projects/again.kreplay")];
  assert.deepEqual(JSON.parse(again).hashes, JSON.parse(old).hashes);
  await editor.press("Escape");

  for (const widget of ["Lab", "Bots", "Runs"]) await editor.click(widget);
  await editor.enter("2");
  await editor.click("Run bots");
  await editor.shows("bot, over 2 runs");
  assert.equal(await editor.page.evaluate("answers"), 2);
  return [editor];
});

await test("two tabs keep each other's saves, and closing with unsaved work asks", async () => {
  const first = await open();
  await first.press("Alt+N");
  await saveAs(first, "both.json");
  await place(first, "2", [100, 100]);

  // The first tab is alive, so its unsaved work is not offered as lost.
  const second = await open({ beside: first.page });
  await second.until(({ title, objects }) => title === "both.json - Kasuri" && objects === 0);
  await place(second, "1", [240, 560]);
  await second.press("Ctrl+S");

  await first.page.show();
  await first.click("Keep my edits");
  await first.press("Ctrl+S");
  await first.shows("Saving here replaces those changes");
  assert.match(await first.read("/projects/both.json"), /"type": "ship"/);

  await first.page.reload();
  assert.equal(first.page.questions, 1);
  return [first, second];
});

await test("blocked storage is said, and the download has the unsaved work", async () => {
  const prelude = `IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };`;
  const editor = await open({ prelude });
  await editor.page.until(`document.body.innerText.includes("storage is blocked")`);
  await editor.drop(inSource("levels/classic-paddle.json"));
  const objects = await editor.until((report) => report.objects);
  await editor.press("Ctrl+A");
  await editor.press("Ctrl+C");
  await editor.press("Ctrl+V");
  await editor.until((report) => report.objects === 2 * objects);

  run("rm", "-f", `${downloads}/projects.zip`);
  const button = await editor.page.evaluate(
    `(({ x, y }) => [x + 9, y + 9])(document.querySelector("#notice button").getBoundingClientRect())`);
  await editor.page.click(...button);
  await editor.downloaded(`${downloads}/projects.zip`);
  const level = run("unzip", "-p", `${downloads}/projects.zip`, "*/classic-paddle.json");
  assert.equal(JSON.parse(level).objects.length, 2 * objects);
  return [editor];
});

await browser.close();
