#pragma once

// Forced inlining only in optimised builds: in the others it would slow the compiler and swell the stack frames.
#ifdef __OPTIMIZE__
#define AGRT_INLINE [[gnu::always_inline]]
#else
#define AGRT_INLINE
#endif
