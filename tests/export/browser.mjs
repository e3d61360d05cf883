// What the drivers in chromium.mjs and firefox.mjs share. Each has start(profile), which gives a
// browser with open(path, options), close() and crash(). Downloads go to the profile's `downloads`.
// The options of open() are:
//
//   width, height, density   the screen, in CSS pixels
//   touch                    whether it is a touch screen
//   prelude                  a script that runs before the page's own
//   beside                   a page whose storage the new one shares; else it has none yet. With
//                            `lasting`, it has the profile's, which outlasts the browser.

import { setTimeout as sleep } from "node:timers/promises";

/** In seconds. A loaded machine may need long. */
const patience = Number(process.env.PATIENCE ?? 120);

export const lasting = { storage: {} };

/** Calls and events as JSON messages, which is the form of both browsers' protocols. */
export class Connection {
  #calls = new Map();
  #nextId = 1;
  #write;
  listeners = [];

  constructor(write) {
    this.#write = write;
  }

  receive(text) {
    const message = JSON.parse(text);
    const call = this.#calls.get(message.id);
    if (!call) return this.listeners.forEach((listener) => listener(message));

    this.#calls.delete(message.id);
    if (!message.error) return call.resolve(message.result);
    call.reject(new Error(`${call.method}: ${message.error.message ?? message.message}`));
  }

  send(method, params = {}, more = {}) {
    const id = this.#nextId++;
    this.#write(JSON.stringify({ id, method, params, ...more }));
    return new Promise((resolve, reject) => this.#calls.set(id, { method, resolve, reject }));
  }
}

/**
 * A tab. A driver adds evaluate, resize, key, type, mouse, wheel, touch, drop, screenshot, show and
 * close. A question before leaving the page is answered with yes, and counted.
 */
export class Page {
  requests = [];
  errors = [];
  questions = 0;

  /** Waits for an expression or a function to be true. */
  async until(condition) {
    const holds = typeof condition === "string" ? () => this.evaluate(condition) : condition;
    for (const end = Date.now() + patience * 1000; Date.now() < end; await sleep(50)) {
      if (await holds()) return;
      if (this.errors.length > 0) break;
    }
    throw new Error(`never true: ${condition}\n${this.errors.join("\n")}`);
  }

  async press(...codes) {
    for (const code of codes) {
      await this.key(code, true);
      await this.key(code, false);
    }
  }

  async click(x, y) {
    await this.mouse("mousePressed", x, y);
    await this.mouse("mouseReleased", x, y);
  }

  async reload() {
    await this.evaluate("window.isOld = true, setTimeout(() => location.reload())");
    const isNew = "!window.isOld && document.readyState === 'complete'";
    await this.until(() => this.evaluate(isNew).catch(() => false));
  }
}
