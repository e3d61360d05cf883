// What gamepad_web.cpp and touch_web.cpp in runtime/platform ask of the page.
mergeInto(LibraryManager.library, {
  $pagePads: { list: [], refused: false },

  // getGamepads is missing on some pages that are not secure, and throws in a frame that may not
  // use gamepads. Neither changes while the page is open.
  page_sample_pads__deps: ['$pagePads'],
  page_sample_pads: function () {
    pagePads.list = [];
    if (pagePads.refused) return 0;
    try {
      pagePads.list = Array.from(navigator.getGamepads() || []).filter(function (pad) {
        return pad && pad.connected !== false;
      });
    } catch (refusal) {
      pagePads.refused = true;
    }
    return pagePads.list.length;
  },

  // Says whether the pad has the standard layout.
  page_read_pad__deps: ['$pagePads'],
  page_read_pad: function (which, slot, stick, buttons, mostButtons) {
    var pad = pagePads.list[which];
    HEAP32[slot >> 2] = pad.index;
    HEAPF64[stick >> 3] = pad.axes[0] || 0;
    HEAPF64[(stick >> 3) + 1] = pad.axes[1] || 0;
    for (var i = 0; i < Math.min(pad.buttons.length, mostButtons); i++) {
      HEAPU8[buttons + i] = pad.buttons[i].pressed;
    }
    return pad.mapping === 'standard';
  },

  page_is_worked_by_touch: function () {
    return matchMedia('(pointer: coarse)').matches;
  },
});
