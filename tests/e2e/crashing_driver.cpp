// A graphics driver that crashes as soon as it is loaded.

#include <cstdlib>

namespace {

[[gnu::constructor]] void crash() { std::abort(); }

}  // namespace
