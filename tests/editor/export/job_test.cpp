#include <chrono>
#include <filesystem>
#include <thread>

#include "editor/exchange/export/export_choice.hpp"
#include "editor/exchange/export/export_job.hpp"
#include "project.hpp"
#include "shared/format/pack_file.hpp"
#include "tests/support/catch.hpp"

namespace kasuri {
namespace {

using JobState = ExportJob::State;

JobState settled(ExportJob& job) {
  while (job.busy()) {
    job.update();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return job.state();
}

/// Takes the web template's player away, and has this script stand in for the one that builds it.
void lose_web_template(const testing::ExportProject& project, const std::string& script) {
  std::filesystem::remove(project.folder / "templates/web/player.js");
  project.folder.write("templates/built-by.txt",
                       project.folder.write("build script", script) + "\n" + project.folder.path());
}

}  // namespace

TEST_CASE("a missing template is built on request, and the export follows") {
  const testing::ExportProject project;
  lose_web_template(project, R"(echo built > "$KASURI_BUILD_FOLDER/templates/$1/player.js")");
  ExportJob job;

  job.start(project.request(ExportTarget::web, "out.html"));
  REQUIRE(settled(job) == JobState::needs_template);
  job.build_template();
  REQUIRE(settled(job) == JobState::done);
  CHECK(project.folder.read("out.html").find("<script>built") != std::string::npos);
}

TEST_CASE("a template build shows how far it is, and why it failed") {
  const testing::ExportProject project;
  lose_web_template(project, "echo '[3/4] Building'; echo 'error: no room'; echo stopped; exit 1");
  ExportJob job;

  job.start(project.request(ExportTarget::web, "out.html"));
  settled(job);
  job.build_template();
  REQUIRE(settled(job) == JobState::refused);
  CHECK(job.progress().fraction == 0.75);
  CHECK(job.report().problems.at(0).message.ends_with("no room"));
}

TEST_CASE("an installation without a template says so, and offers no build") {
  const testing::ExportProject project;
  std::filesystem::remove(project.folder / "templates/web/player.js");
  ExportJob job;

  job.start(project.request(ExportTarget::web, "out.html"));
  CHECK(settled(job) == JobState::refused);
  CHECK(job.report().refused_for(no_template_code));
}

TEST_CASE("permission for an outside file lasts, but not for another file") {
  const testing::ExportProject project;
  project.folder.write("one.png", testing::red_png());
  project.folder.write("two.png", testing::red_png());
  project.write_level("game/level.json", "A", "../one.png");
  const ExportRequest request = project.request(ExportTarget::png, "out.png");
  ExportJob job;

  job.start(request);
  REQUIRE(settled(job) == JobState::needs_permission);
  job.allow_outside();
  CHECK(settled(job) == JobState::done);
  job.start(request);
  CHECK(settled(job) == JobState::done);

  project.write_level("game/level.json", "A", "../two.png");
  job.start(request);
  CHECK(settled(job) == JobState::needs_permission);
}

TEST_CASE("an export pauses for each level of a pack, and writes nothing before its last step") {
  const testing::ExportProject project;
  const ExportTarget target = GENERATE(ExportTarget::web, ExportTarget::png);
  const auto pauses_for = [&](std::size_t levels, const std::string& output) {
    ExportRequest request = project.request(target, output);
    Pack pack;
    while (pack.levels.size() < levels) {
      pack.levels.push_back(std::to_string(pack.levels.size()) + ".json");
      project.write_level("game/" + pack.levels.back(), "A");
    }
    request.source = project.folder.write("game/all.kpack", write_pack(pack));

    Task<ExportReport> task = exporting_game(request);
    int pauses = 0;
    for (; !task.step(); ++pauses) {
      REQUIRE_FALSE(std::filesystem::exists(request.output));
    }
    CHECK(task.finish().done());
    return pauses;
  };

  // Each of the three further levels is at least read, checked and put in.
  CHECK(pauses_for(4, "four") >= pauses_for(1, "one") + 3 * 3);
}

TEST_CASE("each kind of export is proposed a path of its own") {
  CHECK(proposed_output("/a", "My game", ExportTarget::web, false) == "/a/My-game.html");
  CHECK(proposed_output("/a", "My game", ExportTarget::web, true) == "/a/My-game-web.zip");
  CHECK(proposed_output("/a", "My game", ExportTarget::windows, false) == "/a/My-game-windows");
  CHECK(proposed_output("/a", "My game", ExportTarget::png, true) == "/a/My-game.png");
}

}  // namespace kasuri
