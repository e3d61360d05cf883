// What the player's C++ asks of the page.
mergeInto(LibraryManager.library, {
  page_show_failure: function () {
    if (Module['showFailure']) Module['showFailure']();
  },

  page_announce: function (text) {
    Module['canvas'].setAttribute('aria-label', UTF8ToString(text));
  },

  page_address__deps: ['$stringToNewUTF8'],
  page_address: function () {
    return stringToNewUTF8(location.host + location.pathname);
  },

  // The window.

  $pageWindow: { generation: 1, askedFullscreen: null, guardsClosing: false },

  page_watch_canvas__deps: ['$pageWindow'],
  page_watch_canvas: function () {
    // A quad's flat varyings are the same at all of its vertices. Where the GPU takes them from the
    // first, the browser otherwise has to copy and reorder each draw.
    function setUp() {
      var vertex = Module['ctx'].getExtension('WEBGL_provoking_vertex');
      if (vertex) vertex.provokingVertexWEBGL(vertex.FIRST_VERTEX_CONVENTION_WEBGL);
    }
    setUp();

    // A browser restores a context only if the page has cancelled the event of its loss.
    Module['canvas'].addEventListener('webglcontextlost', function (event) {
      event.preventDefault();
    });
    Module['canvas'].addEventListener('webglcontextrestored', function () {
      pageWindow.generation++;
      setUp();
    });
    window.addEventListener('beforeunload', function (event) {
      if (pageWindow.guardsClosing) event.preventDefault();
    });
  },

  page_graphics_generation: function () {
    return Module['ctx'].isContextLost() ? 0 : pageWindow.generation;
  },

  page_guard_closing: function (on) {
    pageWindow.guardsClosing = !!on;
  },

  // Until the browser has answered, what was asked for counts.
  page_is_fullscreen: function () {
    var asked = pageWindow.askedFullscreen;
    return asked === null ? !!document.fullscreenElement : asked;
  },

  // A browser refuses unless the user has just done something.
  page_set_fullscreen: function (on) {
    if (!document.fullscreenEnabled || !!on === !!document.fullscreenElement) return;
    function answered() {
      pageWindow.askedFullscreen = null;
    }
    pageWindow.askedFullscreen = !!on;
    var change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.then(answered, answered);
  },

  // Storage: a key for each of the player's files, under the page's title.

  $pageStorage: {
    key: function (path) {
      return 'kasuri:' + document.title + ':' + path;
    },

    // Gives what `work` does, or `otherwise` where storage is blocked or full.
    attempt: function (otherwise, work) {
      try {
        return work(window.localStorage);
      } catch (refused) {
        return otherwise;
      }
    },

    // The first release had all files under one key. They are copied once, and stay there for
    // pages that it made. If that key is damaged, it is taken for damaged settings.
    takeOver: function (storage) {
      var old = storage.getItem('kasuri:' + document.title);
      if (old === null || storage.getItem(pageStorage.key('taken over')) !== null) return;

      var files = { '/home/web_user/.config/kasuri/player.json': old };
      files = pageStorage.attempt(files, function () {
        return Object.assign({}, JSON.parse(old));
      });
      files['taken over'] = '';
      Object.keys(files).forEach(function (path) {
        var key = pageStorage.key(path);
        if (storage.getItem(key) === null) storage.setItem(key, files[path]);
      });
    },
  },

  page_has_storage__deps: ['$pageStorage'],
  page_has_storage: function () {
    return pageStorage.attempt(false, function (storage) {
      pageStorage.takeOver(storage);
      return true;
    });
  },

  page_stored_text__deps: ['$pageStorage', '$stringToNewUTF8'],
  page_stored_text: function (path) {
    var text = localStorage.getItem(pageStorage.key(UTF8ToString(path)));
    return text === null ? 0 : stringToNewUTF8(text);
  },

  page_stored_path__deps: ['$pageStorage', '$stringToNewUTF8'],
  page_stored_path: function (index) {
    var start = pageStorage.key('');
    var key = pageStorage.attempt([], Object.keys).filter(function (each) {
      return each.startsWith(start);
    })[index];
    return key === undefined ? 0 : stringToNewUTF8(key.slice(start.length));
  },

  // With no text, the key is removed.
  page_store_text__deps: ['$pageStorage'],
  page_store_text: function (path, text) {
    var key = pageStorage.key(UTF8ToString(path));
    function store() {
      return pageStorage.attempt(false, function (storage) {
        if (text) storage.setItem(key, UTF8ToString(text));
        else storage.removeItem(key);
        return true;
      });
    }
    function holdsRuns(each) {
      return /^kasuri:.*\.kruns(\.damaged[-\d]*)?$/s.test(each);
    }

    // Where storage is full, kept runs give way, those of other games on the same site too.
    var expendable = holdsRuns(key) ? [] : pageStorage.attempt([], Object.keys).filter(holdsRuns);
    while (!store()) {
      if (expendable.length === 0) return false;
      localStorage.removeItem(expendable.pop());
    }
    return true;
  },

  page_download: function (name, text) {
    var link = document.createElement('a');
    link.download = UTF8ToString(name);
    link.href = URL.createObjectURL(
      new Blob([UTF8ToString(text)], { type: 'application/octet-stream' }));
    link.click();

    // The browser may first ask where to put it.
    setTimeout(URL.revokeObjectURL, 600000, link.href);
  },

  // Sound. `end` is when the queued sound runs out, and `stride` the most that the device has
  // lately taken between two frames, in seconds.

  $pageSound: { context: null, rate: 0, end: 0, time: 0, stride: 0 },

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
    if (navigator.userActivation && navigator.userActivation.hasBeenActive) wake();
    return true;
  },

  // A device takes a whole buffer at a time, which on a phone can be 0.1 s, and that much must be
  // waiting. Firefox does not tell the buffer's length, so the steps of the clock are watched too.
  // Delay further on, as in Bluetooth's `outputLatency`, needs nothing more queued.
  page_wants_sound: function () {
    var context = pageSound.context;
    if (!context || context.state !== 'running') return false;

    var longestStride = 0.4; // A longer step is a stall, such as a hidden tab.
    var memory = 5;
    var margin = 0.04;
    var step = context.currentTime - pageSound.time;
    pageSound.time += step;
    if (step < longestStride) {
      pageSound.stride = Math.max(step, pageSound.stride * Math.exp(-step / memory));
    }
    var ahead = Math.max(context.baseLatency || 0, pageSound.stride) + margin;
    return pageSound.end < pageSound.time + ahead;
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
