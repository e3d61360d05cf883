// The player among what a browser and its device can do to it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import {
  frames, game, hasSaid, onStatus, phone, startGame, status, takeTarget, targetShare, test, work,
} from "./web_harness.mjs";
import { withSettings } from "./web_storage.mjs";

const showsTarget = (page) => page.until(async () => (await targetShare(page)) > 0.01);

/** Offers WEBGL_provoking_vertex, whatever the GPU, and counts how often it is taken up. */
const offerProvokingVertex = `
  const { getExtension } = WebGL2RenderingContext.prototype;
  window.provoked = 0;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    if (name !== "WEBGL_provoking_vertex") return getExtension.call(this, name);
    return { FIRST_VERTEX_CONVENTION_WEBGL: 1, provokingVertexWEBGL: (mode) => (provoked += mode) };
  };`;

async function loseGraphics(page) {
  await startGame(page);
  await showsTarget(page);
  await page.evaluate("void (window.gpu = Module.ctx.getExtension('WEBGL_lose_context'))");
  await page.evaluate("gpu.loseContext()");
  await page.until(`${status("paused")} && document.body.innerText.includes("graphics")`);

  await page.resize({ ...phone, width: phone.height, height: phone.width });

  // Nobody can resume a game that cannot be seen.
  await page.press("Enter");
  await frames(page, 3);
  await page.evaluate("gpu.restoreContext()");
  await page.until(`!document.body.innerText.includes("graphics") && provoked === 2`);
  await frames(page, 3);
  assert(await page.evaluate(status("paused")));
  await page.until(`Module.canvas.width === ${phone.height * phone.density}`);

  await page.press("Enter");
  await showsTarget(page);
  await takeTarget(page);
}

/** The smallest GPU that WebGL 2 allows. */
const limitTextures = `
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter, texImage2D } = gl;
  gl.getParameter = function (name) {
    return name === gl.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
  };
  gl.texImage2D = function (...all) {
    if (Math.max(all[3], all[4]) <= 2048) texImage2D.apply(this, all);
    if (all[4] === 50) window.stripWidth = all[3];
  };`;

async function drawWidePicture(page) {
  await startGame(page);
  await showsTarget(page);
  assert.equal(await page.evaluate("stripWidth"), 6000 / 3);
}

/** A device that takes 93 ms at a time and does not say so. Each frame lasts 1/60 s for it. */
const slowSoundDevice = `
  window.sound = { time: 0, end: 0, gaps: 0, ahead: 0 };
  const { requestAnimationFrame: request } = window;
  window.requestAnimationFrame = (draw) => request((now) => draw(now, (sound.time += 1 / 60)));
  window.AudioContext = class {
    state = "running";
    baseLatency = 0;
    outputLatency = 0.3;
    constructor() { sound.time = 0; }
    get currentTime() { return Math.floor(sound.time / 0.093) * 0.093; }
    createBuffer(channels, length, sampleRate) {
      return new AudioBuffer({ numberOfChannels: channels, length, sampleRate });
    }
    createBufferSource() {
      const device = this;
      return {
        connect() {},
        start(when) {
          if (sound.time > 0.15 && Math.abs(when - sound.end) > 1e-6) sound.gaps++;
          sound.end = when + this.buffer.duration;
          sound.ahead = Math.max(sound.ahead, when - device.currentTime);
        },
      };
    }
  };`;

async function feedSlowDevice(page) {
  await page.press("ArrowDown");
  await page.until("sound.end > 0.8");
  const sound = await page.evaluate("sound");
  assert.equal(sound.gaps, 0);
  assert(sound.ahead < 0.15);
}

async function followFullscreen(page) {
  const setting = (on) => `/"fullscreen": ${on}/.test(Object.values(localStorage))`;
  // No page may go fullscreen by itself.
  await page.until(setting(false));

  await startGame(page);
  await page.press("F11");
  await page.until(`!!document.fullscreenElement && ${setting(true)}`);
  await page.evaluate("void document.exitFullscreen()");
  await page.until(`${setting(false)} && ${status("paused")}`);
}

/** Notes the keys that the browser would act on, and keeps it from doing so. */
const noteBrowsersKeys = `{
  window.browsersKeys = [];
  const note = (event) => {
    if (!event.defaultPrevented) browsersKeys.push(event.code);
    event.preventDefault();
  };
  addEventListener("keydown", () => addEventListener("keydown", note, { once: true }), true);
}`;

const asksBeforeClosing = `!dispatchEvent(new Event("beforeunload", { cancelable: true }))`;

/** Fire is Ctrl or Tab. */
async function playWithCtrl(page) {
  await page.evaluate(noteBrowsersKeys);
  await startGame(page);
  await page.key("ControlLeft", true);
  await page.press("KeyS", "KeyD");
  assert(await page.evaluate(asksBeforeClosing));
  await page.key("ControlLeft", false);
  assert(!(await page.evaluate(asksBeforeClosing)));
  await page.press("Tab", "F5");
  assert.deepEqual(await page.evaluate("browsersKeys"), ["F5"]);
}

async function leaveCtrlAlone(page) {
  await page.evaluate(noteBrowsersKeys);
  await page.key("ControlLeft", true);
  await page.press("KeyS");
  await page.key("ControlLeft", false);
  assert.deepEqual(await page.evaluate("browsersKeys"), ["ControlLeft", "KeyS"]);
}

/** A long page with the game in a frame that has no storage, gamepads or fullscreen. The frame
 * tells the page its status and its errors, since nothing else can look into it. */
function framingPage() {
  writeFileSync(`${work}/framed.html`, readFileSync(game, "utf8").replace("</head>", `<script>
    onerror = (error) => parent.postMessage({ error }, "*");
    ${onStatus(`(status) => parent.postMessage({ status }, "*")`)}
    onwheel = (event) => parent.postMessage({ wheel: event.defaultPrevented }, "*");
  </script></head>`));
  writeFileSync(`${work}/site.html`, `<body style="margin: 0; height: 3000px">
    <iframe src="framed.html" sandbox="allow-scripts" allow="gamepad 'none'; fullscreen 'none'"
      style="border: 0; width: 380px; height: 300px"></iframe>
    <canvas hidden></canvas>
    <script>
      onmessage = ({ data }) => {
        if (data.error) throw new Error(data.error);
        if (data.status) document.querySelector("canvas").ariaLabel = data.status;
        if ("wheel" in data) window.wheelWasTaken = data.wheel;
      };
    </script>`);
  return `${work}/site.html`;
}

async function playInFrame(page) {
  await page.until(hasSaid("Your scores are not kept"));
  await page.click(190, 20);
  await page.until(status("playing"));
  await showsTarget(page);
  await page.press("F11");
  await page.until(hasSaid("Fullscreen is not allowed"));
  await takeTarget(page);

  await page.wheel(190, 150, 200);
  await page.until("'wheelWasTaken' in window");
  assert.deepEqual(await page.evaluate("[wheelWasTaken, scrollY]"), [true, 0]);
}

export async function testDevices() {
  await test("on a phone, lost graphics pause the game, and come back with its pictures", game,
    { ...phone, prelude: offerProvokingVertex }, loseGraphics);
  await test("a picture that is too wide for the GPU is drawn", `${work}/wide.html`,
    { prelude: limitTextures }, drawWidePicture);
  await test("sound has no gaps on a device with a long buffer", game,
    { prelude: slowSoundDevice, width: 80, height: 60 }, feedSlowDevice);
  await test("the fullscreen setting follows the browser", game,
    { prelude: withSettings('{"fullscreen": true}') }, followFullscreen);
  await test("keys that play are no shortcuts of the browser's", game,
    { prelude: withSettings('{"keys": {"fire": [341, 258]}}') }, playWithCtrl);
  await test("with the usual keys, Ctrl is the browser's", game, {}, leaveCtrlAlone);
  await test("it plays in a frame with no storage or gamepads, which the wheel does not scroll",
    framingPage(), {}, playInFrame);
}
