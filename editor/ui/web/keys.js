// The keyboard and the clipboard. A text area that is not seen has the focus, since only such an
// element has an input method. It can be written in only while the editor wants text.

const isMac = /Mac|iP/.test(navigator.platform);

/** Shortcuts that some browser or system never lets a page have, and what stands in for each. */
const STAND_INS = {
  "Ctrl+N": "Alt+N",
  "Ctrl+Shift+N": "Alt+T",
  "Ctrl+W": "Alt+W",
  "Ctrl+Tab": "Alt+PageDown",
  "Ctrl+PageDown": "Alt+PageDown",
  "Ctrl+Shift+Tab": "Alt+PageUp",
  "Ctrl+PageUp": "Alt+PageUp",
  "Ctrl+Shift+A": "Alt+A",
  "Ctrl+Shift+P": "Ctrl+K",
  ...(isMac && { "Ctrl+H": "Alt+H" }),
};

function keyWords(text) {
  const here = text.replace(/Ctrl(\+\w+)+/g, (keys) => STAND_INS[keys] ?? keys);
  return isMac ? here.replace(/\bCtrl\b/g, "Cmd").replace(/\bAlt\b/g, "Option") : here;
}

/** As the editor means them: Cmd is Ctrl, and AltGr, which Windows reports as Ctrl+Alt, is neither. */
function modifiersOf(event) {
  const altGr = !isMac && event.getModifierState("AltGraph");
  const ctrl = (event.ctrlKey && !altGr) || (isMac && event.metaKey);
  return { ctrl, shift: event.shiftKey, alt: event.altKey && !altGr };
}

/** The letter that a shortcut goes by: the layout's if that is Latin, or else the key's place. */
const letterOf = ({ key, code }) => (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toUpperCase();

/** Tabs and windows, reloading, the full screen and the developer tools. */
function belongsToBrowser(event, { ctrl, shift, alt }) {
  if (["F11", "F12"].includes(event.code) || (event.metaKey && !isMac)) return true;
  if (alt && !ctrl && event.code === "F4") return true;

  const kept = ["N", "Q", "R", "T", "W", "TAB", "PAGEUP", "PAGEDOWN"];
  kept.push(...(shift || alt ? ["I"] : isMac ? ["H", "M"] : []));
  return ctrl && kept.includes(letterOf(event));
}

/** In a field, a Mac's keys for the ends of the line and for words are ImGui's others. */
function asTextKey(key, event) {
  const end = { ArrowLeft: "Home", ArrowRight: "End" }[key.code];
  if (end && event.metaKey) return { ...key, code: end, ctrl: false };
  return key.alt && (end || key.code === "Backspace") ? { ...key, ctrl: true, alt: false } : key;
}

class Keyboard {
  #area = document.getElementById("keys");
  #composing = document.getElementById("composing");
  #send;
  #pasting;

  /** What the clipboard holds, which is known until the page loses the focus. */
  clipboard = "";
  knowsClipboard = false;

  /** `takeFiles` is given the DataTransfer of files that are pasted. */
  constructor(send, takeFiles) {
    const area = this.#area;
    this.#send = send;
    area.onkeydown = area.onkeyup = (event) => this.#takeKey(event);
    area.addEventListener("compositionupdate", ({ data }) => (this.#composing.textContent = data));
    area.addEventListener("compositionend", ({ data }) => {
      this.#composing.textContent = "";
      this.#type(data);
    });
    area.oninput = ({ inputType, data }) => inputType === "insertText" && this.#type(data ?? "");

    area.onfocus = () => send({ kind: "focus", down: true });
    area.onblur = () => {
      this.knowsClipboard = false;
      send({ kind: "focus", down: false });
    };

    document.onpaste = (event) => {
      event.preventDefault();
      const text = event.clipboardData.getData("text/plain");
      const shift = this.#pasting?.shift ?? false;
      clearTimeout(this.#pasting?.timer);
      this.#pasting = null;
      if (event.clipboardData.files.length > 0) return takeFiles(event.clipboardData);

      this.#noteClipboard(text);
      this.#pressPaste(shift);
    };
    document.oncopy = (event) => {
      if (document.activeElement !== area) return;
      event.preventDefault();
      event.clipboardData.setData("text/plain", this.clipboard);
    };
    this.focus();
  }

  focus() {
    this.#area.focus({ preventScroll: true });
  }

  /** The input method's window goes by the caret, which is in the canvas's pixels. */
  show(wantsText, caret) {
    if (this.#area.readOnly === wantsText) this.#area.readOnly = !wantsText;
    if (!wantsText) return;

    const [left, top] = caret.map((pixels) => `${pixels / devicePixelRatio}px`);
    for (const { style } of [this.#area, this.#composing]) Object.assign(style, { left, top });
  }

  #type(text) {
    for (const character of text) this.#send({ kind: "text", character });
  }

  #takeKey(event) {
    const down = event.type === "keydown";
    if (down && (event.isComposing || event.keyCode === 229)) return;

    const held = modifiersOf(event);
    const { ctrl, shift, alt } = held;
    if (down && belongsToBrowser(event, held)) return;
    if (down && !alt && (ctrl ? letterOf(event) === "V" : shift && event.code === "Insert")) {
      return this.#awaitPaste(ctrl && shift);
    }

    // Shortcuts go by what a key types alone, which a browser does not tell while Shift changes it.
    const types = [...event.key].length === 1;
    const plain = types && !(alt && isMac) && (!shift || /[\p{L}+]/u.test(event.key));
    let key = {
      kind: "key", code: isMac ? event.code.replace("Meta", "Control") : event.code, down,
      repeat: event.repeat, character: plain ? event.key.toLowerCase() : "", ...held,
    };
    if (isMac && !this.#area.readOnly) key = asTextKey(key, event);
    this.#send(key);

    // A Mac never reports the release of a key that went down with Cmd.
    const isModifier = /^(Meta|Shift|Alt|Control)/.test(event.code);
    if (down && event.metaKey && !isModifier) this.#send({ ...key, down: false, repeat: false });
    if (down && types && !ctrl && (!alt || isMac)) this.#type(event.key);

    if (down) this.#area.value = "";
    if (event.key !== "Dead" || this.#area.readOnly) event.preventDefault();
  }

  /** The browser answers these keys with the clipboard, which the editor must have first. */
  #awaitPaste(shift) {
    clearTimeout(this.#pasting?.timer);
    this.#pasting = { shift, timer: setTimeout(() => this.#pressPaste(shift), 200) };
  }

  #pressPaste(shift) {
    this.#pasting = null;
    for (const down of [true, false]) {
      this.#send({ kind: "key", code: "KeyV", character: "v", down, ctrl: true, shift });
    }
  }

  #noteClipboard(text) {
    this.clipboard = text.replaceAll("\r\n", "\n");
    this.knowsClipboard = true;
  }

  /** If the browser or its user refuses, what was last copied or pasted here stands. */
  async readClipboard() {
    this.#noteClipboard((await navigator.clipboard?.readText().catch(() => {})) ?? this.clipboard);
  }

  /** navigator.clipboard is missing on a host without HTTPS. */
  setClipboard(text) {
    this.#noteClipboard(text);
    if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => {});
    else document.execCommand("copy");
  }
}
