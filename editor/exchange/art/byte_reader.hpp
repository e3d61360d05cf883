#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kasuri::sprites {

/// Reads little-endian numbers. Past the end it gives zeros and remembers that it ran out, so that
/// a whole record can be read before one check.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view bytes(std::size_t count) {
    ran_out_ = ran_out_ || count > rest_.size();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void skip(std::size_t count) { bytes(count); }

  std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
  std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
  std::uint32_t u32() { return number(4); }
  std::int16_t i16() { return static_cast<std::int16_t>(number(2)); }
  std::int32_t i32() { return static_cast<std::int32_t>(number(4)); }

  std::string_view rest() const { return rest_; }
  bool ran_out() const { return ran_out_; }

 private:
  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    unsigned shift = 0;
    for (const char byte : bytes(size)) {
      value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
      shift += 8;
    }
    return value;
  }

  std::string_view rest_;
  bool ran_out_ = false;
};

}  // namespace kasuri::sprites
