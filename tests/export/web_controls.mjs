// Fingers and gamepads, as a browser reports them.

import assert from "node:assert/strict";
import { frames, game, phone, startGame, status, takeTarget, test } from "./web_harness.mjs";

const plugIn = (mapping, axes) => `
  window.pad = { id: "pad", index: 0, connected: true, mapping: "${mapping}", axes: [${axes}],
    buttons: Array.from({ length: 16 }, () => ({ pressed: false, value: 0 })) };
  navigator.getGamepads = () => [null, pad];`;

const forbidGamepads = `
  navigator.getGamepads = () => { throw new DOMException("disallowed", "SecurityError"); };`;

/** The ship would have crossed to the target by then. */
async function staysAway(page) {
  await frames(page, 45);
  assert(await page.evaluate(status("playing, score 0,")));
}

async function playOnPhone(page) {
  const [width, height] = await page.evaluate("[innerWidth, innerHeight]");
  const across = (share) => [width * share, height / 2];
  await page.touch("touchStart", [4, 4]);
  await page.touch("touchEnd");
  await page.until(status("playing"));

  await page.touch("touchStart", across(0.85));
  await staysAway(page);
  await page.touch("touchEnd");

  await page.touch("touchStart", across(0.1));
  await page.touch("touchMove", across(0.9));
  await page.until(status("score 500,"));
  await page.touch("touchStart", across(0.9), across(0.5));
  await page.until(status("paused"));
}

async function playWithGamepad(page) {
  await page.evaluate("pad.buttons[0].pressed = true");
  await page.until(status("playing"));
  await page.evaluate("pad.axes[0] = 1");
  await page.until(status("score 500,"));
}

async function playBesideJoystick(page) {
  await startGame(page);
  await page.evaluate("pad.buttons[15].pressed = true");
  await staysAway(page);
  await takeTarget(page);
}

export async function testControls() {
  await test("on a phone a finger drags the ship, and a second pauses", game, phone, playOnPhone);
  await test("so they do with the phone on its side", game,
    { ...phone, width: phone.height, height: phone.width }, playOnPhone);
  await test("a gamepad plays", game, { prelude: plugIn("standard", [0, 0]) }, playWithGamepad);
  await test("a joystick that rests off centre leaves the ship to the keys", game,
    { prelude: plugIn("", [1, -1]) }, playBesideJoystick);
  await test("the game runs where gamepads are forbidden", game, { prelude: forbidGamepads },
    startGame);
}
