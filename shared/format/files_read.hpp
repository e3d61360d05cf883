#pragma once

#include <set>
#include <string>

namespace kasuri {

/// The files that something is made from. save_files() writes over none of them.
class FilesRead {
 public:
  /// Does some work, such as one step of a task, and adds each file that read_file() is asked for
  /// on this thread meanwhile. No reader can forget to list one.
  template <class Work>
  auto during(const Work& work) {
    const Noting noting(*this);
    return work();
  }

  /// For a file that was read earlier, or that is named without being read.
  void add(const std::string& path) { paths_.insert(path); }

  const std::set<std::string>& paths() const { return paths_; }

  /// For read_file(), and for what hands out a file that it read before.
  static void note(const std::string& path);

 private:
  /// Lasts for one call of during(). Calls may be nested.
  struct Noting {
    explicit Noting(FilesRead& into);
    ~Noting();
    Noting(const Noting&) = delete;
    Noting& operator=(const Noting&) = delete;

    static const Noting*& innermost();

    FilesRead& files;
    const Noting* outer;
  };

  std::set<std::string> paths_;
};

}  // namespace kasuri
