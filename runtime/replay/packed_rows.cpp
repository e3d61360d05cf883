#include "runtime/replay/packed_rows.hpp"

#include <optional>

namespace kasuri {
namespace {

/// The difference of two 32-bit numbers has a code of at most this many binary digits.
constexpr unsigned longest_code = 34;

class BitWriter {
 public:
  std::string bytes;

  /// As many zeros as the number has binary digits after its first, and then those digits.
  void write_code(std::uint64_t code) {
    unsigned digits = 1;
    for (; (code >> digits) != 0; ++digits) {
      write_bit(false);
    }
    while (digits > 0) {
      write_bit(((code >> --digits) & 1U) != 0);
    }
  }

 private:
  void write_bit(bool bit) {
    if (count_ % 8 == 0) bytes += '\0';
    if (bit) bytes.back() = static_cast<char>(bytes.back() | (0x80 >> (count_ % 8)));
    ++count_;
  }

  std::size_t count_ = 0;
};

class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  /// Whether all that is left is the zeros that fill the last byte.
  bool is_at_end() const {
    if (left() >= 8) return false;
    return left() == 0 || (static_cast<unsigned char>(bytes_.back()) & ((1U << left()) - 1)) == 0;
  }

  std::optional<std::uint64_t> read_code() {
    for (unsigned zeros = 0; zeros < longest_code && zeros < left(); ++zeros) {
      if (!read_bit()) continue;

      std::uint64_t code = 1;
      for (; zeros > 0; --zeros) {
        code = 2 * code + (read_bit() ? 1U : 0U);
      }
      return code;
    }
    return std::nullopt;
  }

 private:
  std::size_t left() const { return 8 * bytes_.size() - count_; }

  bool read_bit() {
    const unsigned byte = static_cast<unsigned char>(bytes_[count_ / 8]);
    return (byte & (0x80U >> (count_++ % 8))) != 0;
  }

  std::string_view bytes_;
  std::size_t count_ = 0;
};

}  // namespace

std::string pack_rows(const std::vector<PackedRow>& rows) {
  BitWriter writer;
  PackedRow above{};
  for (const PackedRow& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      // 0, 1, -1, 2, -2 and so on have the codes 1, 2, 3, 4, 5.
      const std::int64_t change = std::int64_t{row[column]} - above[column];
      writer.write_code(static_cast<std::uint64_t>(change > 0 ? 2 * change : 1 - 2 * change));
    }
    above = row;
  }
  return std::move(writer.bytes);
}

bool unpack_rows(std::string_view bytes, const std::function<bool(const PackedRow&)>& take) {
  BitReader reader(bytes);
  PackedRow row{};
  while (!reader.is_at_end()) {
    for (std::int32_t& number : row) {
      const std::optional<std::uint64_t> code = reader.read_code();
      if (!code) return false;

      const auto size = static_cast<std::int64_t>(*code / 2);
      const std::int64_t next = number + (*code % 2 == 0 ? size : -size);
      number = static_cast<std::int32_t>(next);
      if (number != next) return false;
    }
    if (!take(row)) return false;
  }
  return true;
}

}  // namespace kasuri
