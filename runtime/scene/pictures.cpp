#include "runtime/scene/pictures.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "runtime/scene/art.hpp"
#include "runtime/scene/typeface.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

constexpr int page_side = 2048;
constexpr std::size_t most_pages = 256;

/// The size that art is painted at: one of a few. Small art is painted finer than it is shown,
/// which keeps it sharp between pixels; large art would take too long.
int painted_side(double pixels) {
  constexpr std::array sides{8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256};
  for (const int side : sides) {
    if (side >= std::max(pixels, std::min(pixels * 1.3, 128.0))) return side;
  }
  return 384;
}

/// For art that keeps its shape, the longer side follows the shorter in small steps.
std::pair<int, int> painted_box(Vec2 pixels) {
  const double shorter = std::max(std::min(pixels.x, pixels.y), 1e-3);
  const double ratio = std::clamp(std::max(pixels.x, pixels.y) / shorter, 1.0, 128.0);
  const double stepped = std::exp2(std::round(std::log2(ratio) * 8) / 8);
  const int across = std::min({painted_side(shorter), 128, static_cast<int>(1024 / stepped)});
  const int along = static_cast<int>(across * stepped);
  return pixels.x >= pixels.y ? std::pair(along, across) : std::pair(across, along);
}

Image premultiplied(Image image) {
  for (Color& pixel : image.pixels) {
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = static_cast<std::uint8_t>((*channel * pixel.a + 127) / 255);
    }
  }
  return image;
}

Image halved(const Image& page, const Patch& patch) {
  const int left = static_cast<int>(patch.x);
  const int top = static_cast<int>(patch.y);
  const int width = static_cast<int>(patch.width);
  const int height = static_cast<int>(patch.height);

  Image half = Image::filled((width + 1) / 2, (height + 1) / 2, {});
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const auto row = [&](int down) {
        return blend(page.at(left + 2 * x, top + down),
                     page.at(left + std::min(2 * x + 1, width - 1), top + down), 0.5);
      };
      half.at(x, y) = blend(row(2 * y), row(std::min(2 * y + 1, height - 1)), 0.5);
    }
  }
  return half;
}

/// Packs pictures on pages, in shelves. Drawing never samples outside a patch, so none needs a gap.
class Atlas {
 public:
  std::vector<AtlasPage> pages;

  /// An empty patch when there is no room left.
  Patch add(Image image, QuadForm form) {
    if (image.pixels.empty() || pages.size() == most_pages) return {};

    Patch patch{0, 0, static_cast<float>(image.width), static_cast<float>(image.height), 0, form};
    if (std::max(image.width, image.height) > page_side / 2) {
      patch.page = add_page(std::move(image));
    } else {
      Shelf& shelf = shelf_for(image);
      patch.page = shelf.page;
      patch.x = static_cast<float>(shelf.used);
      patch.y = static_cast<float>(shelf.top);
      for (int y = 0; y < image.height; ++y) {
        std::copy_n(&image.at(0, y), image.width,
                    &pages[shelf.page].texels.at(shelf.used, shelf.top + y));
      }
      shelf.used += image.width;
    }
    pages[patch.page].writes.push_back(patch);
    return patch;
  }

  /// 1 for the first shared page, and about 1 for every 64 MiB of large images.
  std::size_t weight() const { return std::max(shared_pages_, texels_ >> 24U); }

 private:
  struct Shelf {
    std::uint8_t page = 0;
    int top = 0;
    int height = 0;
    int used = 0;
  };

  std::uint8_t add_page(Image texels) {
    static std::atomic<std::uint64_t> made = 0;
    texels_ += texels.pixels.size();
    pages.push_back({std::move(texels), ++made, {}});
    return static_cast<std::uint8_t>(pages.size() - 1);
  }

  Shelf& shelf_for(const Image& image) {
    const int height = (image.height + 7) / 8 * 8;
    for (Shelf& shelf : shelves_) {
      const bool suits = shelf.height >= height && shelf.height <= height * 3 / 2;
      if (suits && shelf.used + image.width <= page_side) return shelf;
    }

    Shelf next{0, page_side, height, 0};
    if (!shelves_.empty()) {
      next.page = shelves_.back().page;
      next.top = shelves_.back().top + shelves_.back().height;
    }
    if (next.top + height > page_side) {
      next.page = add_page(Image::filled(page_side, page_side, {0, 0, 0, 0}));
      next.top = 0;
      ++shared_pages_;
    }
    return shelves_.emplace_back(next);
  }

  std::vector<Shelf> shelves_;
  std::size_t shared_pages_ = 0;
  std::size_t texels_ = 0;
};

struct UserImage {
  std::vector<Patch> sizes;  ///< The whole, then each halving that has been needed.
  std::string trouble;
};

/// All that trim() forgets.
struct Made {
  Atlas atlas;
  std::unordered_map<std::uint64_t, Patch> art;
  std::array<Patch, static_cast<std::size_t>(Decal::missing) + 1> decals;
  std::unordered_map<std::uint64_t, Glyph> glyphs;
  std::unordered_map<std::uint64_t, UserImage> images;  ///< By a hash of the file.

  /// Saves hashing a file that has been seen at this address.
  std::map<std::weak_ptr<const std::string>, UserImage*, std::owner_less<>> files;
};

}  // namespace

struct Pictures::Store {
  explicit Store(const FontFiles& fonts) : typeface(fonts) {}

  UserImage& user_image(const std::shared_ptr<const std::string>& bytes) {
    if (const auto known = made.files.find(bytes); known != made.files.end()) return *known->second;

    const auto [entry, is_new] = made.images.try_emplace(hash_text(*bytes));
    UserImage& image = entry->second;
    made.files.emplace(bytes, &image);
    if (!is_new) return image;

    if (auto decoded = decode_image(*bytes, "")) {
      image.sizes.push_back(made.atlas.add(premultiplied(std::move(*decoded)), QuadForm::image));
    } else {
      image.trouble = decoded.error().message;
    }
    return image;
  }

  Typeface typeface;
  std::shared_ptr<const std::string> font;  ///< A game's own, while it is in use.

  /// The last that was used. Its glyphs are kept apart by its number, which starts at 1.
  std::shared_ptr<const std::string> last_font;
  std::unique_ptr<Typeface> last_typeface;
  std::uint64_t last_number = 0;

  Made made;
  std::size_t budget = 1;
  std::size_t frames_kept = 0;
};

Pictures::Pictures(FontFiles fonts)  // NOLINT(performance-unnecessary-value-param)
    : store_(std::make_unique<Store>(fonts)) {}
Pictures::~Pictures() = default;
Pictures::Pictures(Pictures&&) noexcept = default;
Pictures& Pictures::operator=(Pictures&&) noexcept = default;

Patch Pictures::art(Art art, Vec2 pixels, int wear) {
  if (art <= Art::none) return {};

  const ArtTraits& traits = traits_of(art);
  pixels = pixels * traits.margin;
  wear = traits.wears ? std::clamp(wear, 0, most_wear) : 0;
  const auto [width, height] = traits.keeps_shape
                                   ? painted_box(pixels)
                                   : std::pair(painted_side(pixels.x), painted_side(pixels.y));

  const int key = ((width * 2048 + height) * 32 + static_cast<int>(art)) * 4 + wear;
  const auto [entry, is_new] = store_->made.art.try_emplace(static_cast<std::uint64_t>(key));
  if (is_new) {
    entry->second = store_->made.atlas.add(paint_art(art, width, height, wear), QuadForm::art);
  }
  return entry->second;
}

Patch Pictures::decal(Decal decal) {
  Patch& patch = store_->made.decals[static_cast<std::size_t>(decal)];
  if (patch.width == 0) patch = store_->made.atlas.add(paint_decal(decal), QuadForm::art);
  return patch;
}

std::optional<Patch> Pictures::image(const Assets& assets, std::string_view path, int halvings) {
  const auto asset = assets.find(path);
  if (asset == assets.end() || !asset->second.bytes) return std::nullopt;

  std::vector<Patch>& sizes = store_->user_image(asset->second.bytes).sizes;
  if (sizes.empty() || sizes.front().width == 0) return std::nullopt;

  Atlas& atlas = store_->made.atlas;
  const auto wanted = static_cast<std::size_t>(std::clamp(halvings, 0, 12));
  while (sizes.size() <= wanted) {
    const Patch last = sizes.back();
    sizes.push_back(atlas.add(halved(atlas.pages[last.page].texels, last), QuadForm::image));
  }
  return sizes[wanted];
}

std::shared_ptr<const std::string> Pictures::use_font(std::shared_ptr<const std::string> font) {
  Store& store = *store_;
  if (font && font != store.last_font) {
    store.last_font = font;
    store.last_typeface = std::make_unique<Typeface>(FontFiles{font});
    store.last_typeface->match_capitals();
    ++store.last_number;
  }
  return std::exchange(store.font, std::move(font));
}

const Glyph& Pictures::glyph(char32_t character, int pixels) {
  const std::uint64_t font = store_->font ? store_->last_number : 0;
  const std::uint64_t key =
      font << 40U | std::uint64_t{character} << 16U | static_cast<std::uint64_t>(pixels);
  const auto [entry, is_new] = store_->made.glyphs.try_emplace(key);
  if (is_new) {
    const bool is_own = font != 0 && store_->last_typeface->has(character);
    Typeface::Letter letter =
        (is_own ? *store_->last_typeface : store_->typeface).paint(character, pixels);
    entry->second = letter.glyph;
    entry->second.patch = store_->made.atlas.add(std::move(letter.image), QuadForm::art);
  }
  return entry->second;
}

std::vector<Problem> Pictures::image_problems(const Assets& assets) {
  std::vector<Problem> problems;
  for (const auto& [path, asset] : assets) {
    if (asset.kind != FileKind::image || !asset.bytes) continue;

    const std::string& trouble = store_->user_image(asset.bytes).trouble;
    if (trouble.empty()) continue;
    problems.push_back(
        {.message = trouble, .code = "bad-image", .severity = Severity::warning, .file = path});
  }
  return problems;
}

void Pictures::trim() {
  Store& store = *store_;
  std::erase_if(store.made.files, [](const auto& file) { return file.first.expired(); });

  ++store.frames_kept;
  const std::size_t weight = store.made.atlas.weight();
  if (weight <= store.budget) return;

  // What fills up again at once is all in use, and forgetting it would gain nothing.
  if (store.frames_kept < 30) {
    store.budget = weight;
    return;
  }
  store.made = {};
  store.frames_kept = 0;
}

const std::vector<AtlasPage>& Pictures::pages() const {
  return store_->made.atlas.pages;
}

}  // namespace kasuri
