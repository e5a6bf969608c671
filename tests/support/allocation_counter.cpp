#include "support/allocation_counter.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAIL_SANITIZER_OWNS_HEAP
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HAIL_SANITIZER_OWNS_HEAP
#endif
#endif

namespace {

std::atomic<std::uint64_t>& counter() {
    static std::atomic<std::uint64_t> count;
    return count;
}

}  // namespace

std::uint64_t hail::test::allocations_so_far() { return counter(); }

#ifdef HAIL_SANITIZER_OWNS_HEAP

// The sanitizer keeps its own `new`, with all its checks, and calls this after each allocation.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) { ++counter(); }

#else

// The array and nothrow forms call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++counter();
    const auto step = static_cast<std::size_t>(alignment);
    void* const block = std::aligned_alloc(step, (std::max<std::size_t>(size, 1) + step - 1) / step * step);
    return block != nullptr ? block : throw std::bad_alloc{};
}
void* operator new(std::size_t size) { return operator new(size, std::align_val_t{alignof(std::max_align_t)}); }

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(block); }

#endif
