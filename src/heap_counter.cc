// A library that is preloaded into a worker to measure its peak heap use. It wraps glibc's
// allocation functions and counts the bytes that they hold. See subjects/function/growth_counts.cc.
#include <malloc.h>

#include <atomic>
#include <cerrno>
#include <cstddef>

namespace {

std::atomic<long> held;
std::atomic<long> peak;

void* Add(void* block) {
  const long now = held += static_cast<long>(malloc_usable_size(block));
  if (now > peak) peak = now;
  return block;
}

void Remove(size_t bytes) { held -= static_cast<long>(bytes); }

}  // namespace

extern "C" {

void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);

void* malloc(size_t size) { return Add(__libc_malloc(size)); }
void* calloc(size_t count, size_t size) { return Add(__libc_calloc(count, size)); }
void* memalign(size_t alignment, size_t size) { return Add(__libc_memalign(alignment, size)); }
void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void** block, size_t alignment, size_t size) {
  return (*block = memalign(alignment, size)) == nullptr ? ENOMEM : 0;
}

void* realloc(void* block, size_t size) {
  const size_t old_bytes = malloc_usable_size(block);
  void* moved = __libc_realloc(block, size);
  if (moved != nullptr || size == 0) Remove(old_bytes);  // A failure leaves the old block held.
  return Add(moved);
}

void free(void* block) {
  Remove(malloc_usable_size(block));
  __libc_free(block);
}

// Returns the most bytes that were held since the last call, and resets the peak to the current
// use.
long algorace_heap_peak() { return peak.exchange(held); }
}
