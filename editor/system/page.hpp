#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "shared/level/value.hpp"

// The web page that the editor runs in, if it does. But for key_words(), these functions exist only
// there: call them under `if constexpr (in_browser)`, or from a file whose name ends in _web.

namespace kasuri {

#ifdef __EMSCRIPTEN__
constexpr bool in_browser = true;
#else
constexpr bool in_browser = false;
#endif

/// Calls one of the functions that editor/ui/web/page.js offers.
Value call_page(const char* name, const Value& argument = {});

/// The same for one that takes a while. `then` is called by a later take_page_answers(). Gives a
/// number that the page knows the question by.
int ask_page(const char* name, const Value& argument, std::function<void(const Value&)> then);
void take_page_answers();

/// Has the browser save a file wherever it saves downloads.
void download(const std::string& name, std::string_view bytes);

std::string browser_key_words(std::string_view text);

/// One of the editor's own texts, with the keys that it names as they are here. A browser keeps
/// some shortcuts for itself, which have others in their place, and a Mac has Cmd for Ctrl.
inline std::string key_words(std::string_view text) {
  if constexpr (in_browser) return browser_key_words(text);
  return std::string(text);
}

}  // namespace kasuri
