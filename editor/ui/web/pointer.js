// The mouse, pens and fingers, the wheel and the trackpad.

/** In the order of ImGuiMouseCursor. */
const CURSORS = [
  "default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize", "pointer",
  "not-allowed",
];

/** In the canvas's pixels. */
const pointOf = ({ clientX, clientY }) => [clientX * devicePixelRatio, clientY * devicePixelRatio];

/** The steps of the wheel by which the editor zooms this much. */
const zoomSteps = (factor) => Math.log(factor) / Math.log(1.2);

/** No browser says so, but a wheel turns by lines or by whole notches, and only one way at once. */
function isWheel({ deltaMode, deltaX, deltaY, wheelDeltaX, wheelDeltaY, ctrlKey }) {
  if (deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return true;

  // Chromium gives each small step of a pinch a whole notch.
  if (ctrlKey && Math.abs(deltaY) < 50) return false;

  const notches = Math.abs(wheelDeltaX + wheelDeltaY) / 120;
  const isWhole = (count) => count > 0.9 && Math.abs(count - Math.round(count)) < 0.02;
  return !(deltaX && deltaY) && [1, devicePixelRatio].some((scale) => isWhole(notches * scale));
}

function listenToWheel(canvas, send) {
  let trackpadUntil = 0;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();

    // Firefox reports lines only to a page that asks for the mode first. A stroke on a trackpad can
    // have a step that looks like a notch.
    const trackpad = !isWheel(event) || event.timeStamp < trackpadUntil;
    if (trackpad) trackpadUntil = event.timeStamp + 150;

    const { deltaX, deltaY, wheelDeltaX, wheelDeltaY } = event;
    const turn = { kind: "wheel", at: pointOf(event), ...modifiersOf(event) };
    if (!trackpad) {
      // With Shift, some systems turn the wheel sideways.
      const steps = (delta) => Math.sign(delta) * Math.max(1, Math.round(Math.abs(delta) / 120));
      const [x, y] = [steps(wheelDeltaX), steps(wheelDeltaY)];
      send({ ...turn, wheel: turn.shift ? [0, x + y] : [x, y] });
    } else if (turn.ctrl) {
      // A pinch comes as scrolling with Ctrl.
      send({ ...turn, wheel: [0, zoomSteps(Math.exp(-deltaY / 100))] });
    } else {
      send({ ...turn, trackpad, wheel: [-deltaX / 48, -deltaY / 80] });
    }
  }, { passive: false });

  // Safari has events of its own for a pinch.
  let pinched = 1;
  canvas.addEventListener("gesturestart", (event) => (event.preventDefault(), (pinched = 1)));
  canvas.addEventListener("gesturechange", (event) => {
    event.preventDefault();
    const wheel = [0, zoomSteps(event.scale / pinched)];
    pinched = event.scale;
    send({ kind: "wheel", at: pointOf(event), ctrl: true, wheel });
  });
}

function listenToPointer(canvas, send, focus) {
  let held = 0;
  let leftIsRight = false;

  // A second button that goes down or up comes as a move, so each event is compared with the last.
  const take = (event) => {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown") {
      focus();
      canvas.setPointerCapture(event.pointerId);
      leftIsRight = isMac && event.ctrlKey;
    }

    const pointer = { at: pointOf(event), time: event.timeStamp / 1000, ...modifiersOf(event) };
    const buttons = event.type === "pointerdown" || held ? event.buttons : 0;
    if (event.type !== "pointercancel") send({ kind: "pointer", ...pointer });
    [1, 2, 4].forEach((bit, button) => {
      if ((buttons & bit) === (held & bit)) return;
      const code = button === 0 && leftIsRight ? 1 : button;
      send({ kind: "button", code, down: (buttons & bit) !== 0, ...pointer });
    });
    held = buttons;
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = take;

  // These would take the focus from the keys, or show the browser's menu.
  canvas.onmousedown = canvas.oncontextmenu = (event) => event.preventDefault();
  listenToWheel(canvas, send);
}
