// What the tests of web.mjs share. The game is the one in tests/export/game.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export const [browserName, work, game, title, player, ...replays] = process.argv.slice(2);
export const browser = await (await import(`./${browserName}.mjs`)).start(`${work}/${browserName}`);

/** Options for a small phone, held upright. */
export const phone = { width: 320, height: 568, density: 1.5, touch: true };

/** The canvas tells screen readers how the game stands. */
const statusText = `document.querySelector("canvas")?.ariaLabel`;
export const status = (text) => `${statusText}?.includes(${JSON.stringify(text)})`;

/** A notice soon leaves the status, so every status is noted. */
export const hasSaid = (text) => `statuses.some((each) => each.includes(${JSON.stringify(text)}))`;
export const onStatus = (callback) =>
  `new MutationObserver(([{ target }]) => (${callback})(target.ariaLabel))
    .observe(document, { subtree: true, attributeFilter: ["aria-label"] });`;
const noteStatuses = `window.statuses = []; ${onStatus("(text) => window.statuses.push(text)")}`;

/** The share of the page that the game's target covers. */
export async function targetShare(page) {
  const filter = "png:- -fuzz 3% -fill black +opaque magenta -fill white -opaque magenta";
  return Number(execFileSync("convert", [...filter.split(" "), "-format", "%[fx:mean]", "info:"], {
    input: await page.screenshot(),
  }));
}

export async function frames(page, count) {
  await page.evaluate(`{
    window.framesLeft = ${count};
    const next = () => --framesLeft > 0 && requestAnimationFrame(next);
    requestAnimationFrame(next);
  }`);
  await page.until("framesLeft <= 0");
}

export async function startGame(page) {
  await page.until(status("title"));
  await page.press("Enter");
  await page.until(status("playing, score 0,"));
}

export async function takeTarget(page, score = 500) {
  await page.key("ArrowRight", true);
  await page.until(status(`score ${score},`));
  await page.key("ArrowRight", false);
}

/** Runs `body` on a new page, unless the variable ONLY is a pattern that `name` lacks. */
export async function test(name, path, { prelude = "", ...options }, body) {
  if (!name.match(process.env.ONLY ?? "")) return;

  const page = await browser.open(path, { ...options, prelude: noteStatuses + prelude });
  try {
    if (path === game) await page.until(status("title"));
    await body(page);
    assert.deepEqual(page.errors, []);
    console.log(`ok: ${browserName}: ${name}`);
  } catch (error) {
    process.exitCode = 1;
    console.error(`FAILED: ${browserName}: ${name}\n${error.stack}`);
    console.error(`The game's status: ${await page.evaluate(statusText)}`);
  }
  await page.close();
}
