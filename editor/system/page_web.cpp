#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <utility>

#include "editor/system/child_process.hpp"
#include "editor/system/page.hpp"
#include "shared/format/folder_lock.hpp"
#include "shared/format/json.hpp"

// In editor/ui/web/bridge.js. It takes and gives JSON, which is the caller's to free.
extern "C" char* page_call(const char* name, const char* argument);

namespace kasuri {
namespace {

std::map<int, std::function<void(const Value&)>>& page_questions() {
  static std::map<int, std::function<void(const Value&)>> questions;
  return questions;
}

}  // namespace

Value call_page(const char* name, const Value& argument) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      page_call(name, json_line(argument).c_str()), std::free);
  const Result<JsonFile> result = parse_json(text.get(), name);
  return result ? result->value : Value();
}

int ask_page(const char* name, const Value& argument, std::function<void(const Value&)> then) {
  const Value question = Value::record({{"name", name}, {"argument", argument}});
  const auto number = static_cast<int>(call_page("ask", question).number());
  page_questions()[number] = std::move(then);
  return number;
}

void take_page_answers() {
  const Value answers = call_page("takeAnswers");
  for (const Value& answer : answers.items()) {
    const auto question = page_questions().extract(static_cast<int>(answer["number"].number()));
    if (question) question.mapped()(answer["value"]);
  }
}

void download(const std::string& name, std::string_view bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(bytes.data());
  call_page("download", Value::record({{"name", name},
                                       {"address", static_cast<double>(address)},
                                       {"size", static_cast<double>(bytes.size())}}));
}

std::string browser_key_words(std::string_view text) {
  const bool names_keys = text.find("Ctrl") != text.npos || text.find("Alt") != text.npos;
  return names_keys ? call_page("keyWords", text).text() : std::string(text);
}

// The claims of other tabs are known as they stood when this one started. None can be waited for.
FolderLock::FolderLock(const std::string& folder, std::chrono::milliseconds /*patience*/)
    : handle_(static_cast<std::intptr_t>(call_page("claim", folder).number(-1))) {}

FolderLock::~FolderLock() {
  if (held()) call_page("dropClaim", static_cast<int>(handle_));
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words,
                                                          const std::string& /*log*/) {
  return failure("cannot-start", words.front(), "a web page cannot start programs");
}

ChildProcess::~ChildProcess() = default;

std::optional<bool> ChildProcess::outcome(bool /*wait*/) {
  return succeeded_;
}

}  // namespace kasuri
