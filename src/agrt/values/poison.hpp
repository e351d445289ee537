#pragma once

// Under Clang's AddressSanitizer, makes it a finding to touch memory that an arena has not handed out.

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define AGRT_POISON(begin, end) __asan_poison_memory_region(begin, (end) - (begin))
#define AGRT_UNPOISON(begin, end) __asan_unpoison_memory_region(begin, (end) - (begin))
#endif
#endif

#ifndef AGRT_POISON
#define AGRT_POISON(begin, end) void()
#define AGRT_UNPOISON(begin, end) void()
#endif
