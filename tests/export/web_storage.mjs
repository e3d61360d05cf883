// Scores and settings in the browser's storage.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import {
  browser, game, hasSaid, startGame, status, takeTarget, test, title, work,
} from "./web_harness.mjs";

const settingsPath = "/home/web_user/.config/kasuri/player.json";
const storageKey = (path) => JSON.stringify(`kasuri:${title}${path && ":"}${path}`);
const settings = `JSON.parse(localStorage[${storageKey(settingsPath)}] ?? "{}")`;

/** The scores in games' own files, as text. */
const scores = `Object.keys(localStorage).filter((key) => /-\\w{8}-\\w{8}\\.json$/.test(key))
  .flatMap((key) => JSON.parse(localStorage[key]).scores.map((entry) => entry.score))
  .sort((a, b) => b - a).join()`;

const runKeys = `Object.keys(localStorage).filter((key) => key.endsWith(".kruns"))`;

/** A prelude that stores settings, if there are none. */
export const withSettings = (text) =>
  `if (location.protocol === "file:") localStorage[${storageKey(settingsPath)}] ??= \`${text}\`;`;

async function keepThroughReload(page) {
  await page.press("KeyM");
  await startGame(page);
  await takeTarget(page);
  await page.reload();
  await page.until(status("title"));
  assert.equal(await page.evaluate(scores), "500");

  await page.press("KeyM");
  await page.until(hasSaid("Sound on"));
}

async function playInTwoTabs(older) {
  const newer = await browser.open(game, { beside: older });
  await startGame(newer);
  await newer.press("KeyM");
  await takeTarget(newer);
  await newer.close();
  await older.show();
  await older.until(`${scores} === "500"`);

  // Options is the third item, and Volume its first.
  await older.press("ArrowDown", "ArrowDown", "Enter", "ArrowLeft", "Escape");
  await startGame(older);
  await takeTarget(older);
  await older.press("Escape");
  await older.until(`${scores} === "500,500" && ${settings}.muted && ${settings}.volume === 7`);
}

/** Both games are played at one address, since Firefox gives each file a storage of its own. */
async function playNamesake(page) {
  await startGame(page);
  await takeTarget(page);
  copyFileSync(`${work}/namesake.html`, `${work}/either.html`);
  await page.reload();
  await startGame(page);
  await takeTarget(page, 700);
  await page.press("Escape");
  await page.until(`${scores} === "700,500" && localStorage.length === 4 && ${runKeys}.length === 2`);
}

const releasedFiles = JSON.stringify({
  [settingsPath]: JSON.stringify({ volume: 3 }),
  "/home/web_user/.local/share/kasuri/scores/script-x-ea9264da.json": JSON.stringify({
    title, reached: 1, scores: [{ score: 900, level: 1, won: false, date: "2026-01-02" }],
  }),
});
const storeAsReleased = `if (location.protocol === "file:")
  localStorage[${storageKey("")}] = ${JSON.stringify(releasedFiles)};`;

async function takeOverReleased(page) {
  await startGame(page);
  await takeTarget(page);
  await page.press("KeyM", "Escape");
  await page.until(`${scores} === "900,500" && ${settings}.muted && ${settings}.volume === 3`);
  assert.equal(await page.evaluate(`localStorage[${storageKey("")}]`), releasedFiles);
}

async function setDamageAside(page) {
  await page.until(hasSaid("Your settings were damaged"));
  await page.press("KeyM");
  await page.until(`${settings}.muted`);
  assert.equal(await page.evaluate(`localStorage[${storageKey(`${settingsPath}.damaged`)}]`), "{");
}

/** Notes what would be downloaded, and keeps it off the disk. */
const noteDownloads = `HTMLAnchorElement.prototype.click = function () {
  window.downloaded = { name: this.download };
};
URL.createObjectURL = (blob) => {
  blob.text().then((text) => { window.downloaded.text = text; });
  return "blob:";
};`;

/** Leaves no room for another letter. */
const fillStorage = `for (let size = 1 << 22, number = 0; size >= 1; ) {
  try { localStorage["filler " + number] = "x".repeat(size); number++; } catch { size >>= 1; }
}`;

async function saveRuns(page) {
  await startGame(page);
  await takeTarget(page);
  await page.reload();
  await page.until(status("title"));
  await page.press("ArrowUp", "Enter");
  await page.until(`window.downloaded?.text && ${hasSaid("Look in your downloads")}`);
  assert.match(await page.evaluate("downloaded.name"), /\.kruns$/);
  assert.equal(await page.evaluate("JSON.parse(downloaded.text).runs[0].ending.score"), 500);

  await page.evaluate(fillStorage);
  await page.press("KeyM");
  await page.until(`${settings}.muted && ${runKeys}.length === 0`);
}

export async function testStorage() {
  await test("a reload in mid-run keeps the score and the settings", game, {}, keepThroughReload);
  await test("two tabs keep each other's scores and settings, also when one is closed", game, {},
    playInTwoTabs);
  copyFileSync(game, `${work}/either.html`);
  await test("two games of one title have their own scores", `${work}/either.html`, {},
    playNamesake);
  await test("what the first release stored is taken over", game, { prelude: storeAsReleased },
    takeOverReleased);
  await test("damaged settings are set aside", game, { prelude: withSettings("{") },
    setDamageAside);
  await test("runs outlast a reload, are downloaded, and give way in full storage", game,
    { prelude: noteDownloads }, saveRuns);
}
