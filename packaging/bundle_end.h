/* Closes each C file of the bundle. */
#if (defined(BUNDLE_AVX2) && !defined(SIMDE_X86_AVX2_NATIVE)) ||                                   \
    (defined(BUNDLE_AVX512) && !defined(SIMDE_X86_AVX512BW_NATIVE))
#error "SIMDe chose its portable code, which would be many times slower"
#endif

#if defined(BUNDLE_TARGET) && defined(__clang__)
#pragma clang attribute pop
#endif
