// The one way from the editor's C++ to the page's script, which is not part of the link.
addToLibrary({
  page_call__deps: ['$stringToNewUTF8'],
  page_call: function (name, argument) {
    var result = Module['page'][UTF8ToString(name)](JSON.parse(UTF8ToString(argument)));
    return stringToNewUTF8(JSON.stringify(result === undefined ? null : result));
  },
});
