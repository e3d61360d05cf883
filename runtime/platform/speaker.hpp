#pragma once

#include <memory>

#include "runtime/media/mixer.hpp"

namespace kasuri {

/// The sound output. With no device it stays silent, and play goes on.
class Speaker {
 public:
  Speaker();
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  /// Keeps the device supplied. Call it once a frame while there may be anything to hear.
  void feed(Mixer& mixer);

  bool has_device() const { return device_ != nullptr; }

 private:
  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace kasuri
