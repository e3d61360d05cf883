// What main.cpp, and window_web.cpp and speaker_web.cpp in runtime/platform, ask of the page.
mergeInto(LibraryManager.library, {
  page_show_failure: function () {
    if (Module['showFailure']) Module['showFailure']();
  },

  page_announce: function (text) {
    Module['canvas'].setAttribute('aria-label', UTF8ToString(text));
  },

  page_is_fullscreen: function () {
    return !!document.fullscreenElement;
  },

  // A browser refuses unless the user has just done something.
  page_set_fullscreen: function (on) {
    if (!document.fullscreenEnabled || !!on === !!document.fullscreenElement) return;
    var change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(function () {});
  },

  $pageSound: { context: null, rate: 0, end: 0 },

  page_open_sound__deps: ['$pageSound'],
  page_open_sound: function (rate) {
    if (typeof AudioContext === 'undefined') return false;
    pageSound.rate = rate;

    // Browsers stay silent until the user does something. At the mixer's own rate, the blocks join
    // without a click.
    function wake() {
      pageSound.context = pageSound.context || new AudioContext({ sampleRate: rate });
      if (pageSound.context.state !== 'running') pageSound.context.resume();
    }
    ['keydown', 'mousedown', 'touchend', 'gamepadconnected'].forEach(function (kind) {
      window.addEventListener(kind, wake, true);
    });
    return true;
  },

  page_wants_sound: function () {
    var context = pageSound.context;
    return !!context && context.state === 'running' && pageSound.end < context.currentTime + 0.07;
  },

  page_queue_sound: function (samples, frames) {
    var context = pageSound.context;
    var buffer = context.createBuffer(2, frames, pageSound.rate);
    for (var channel = 0; channel < 2; channel++) {
      var out = buffer.getChannelData(channel);
      for (var i = 0; i < frames; i++) out[i] = HEAP16[(samples >> 1) + 2 * i + channel] / 32768;
    }

    var source = context.createBufferSource();
    source.buffer = buffer;
    source.connect(context.destination);
    if (pageSound.end < context.currentTime) {
      pageSound.end = Math.ceil((context.currentTime + 0.02) * pageSound.rate) / pageSound.rate;
    }
    source.start(pageSound.end);
    pageSound.end += frames / pageSound.rate;
  },
});
