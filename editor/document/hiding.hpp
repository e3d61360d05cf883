#pragma once

#include "editor/document/document.hpp"

namespace kasuri {

/// Those of some objects that are neither hidden nor locked.
Selection reachable(const Document& document, const Selection& objects);

/// What becomes hidden or locked leaves the selection, so that no edit reaches it.
void hide(Document& document, const Selection& objects, bool hidden);
void lock(Document& document, const Selection& objects, bool locked);

}  // namespace kasuri
