// What a system's libfmt holds, for the editor in a browser.
#include <fmt/format-inl.h>

#include <locale>

namespace fmt::detail {

template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);

}  // namespace fmt::detail
