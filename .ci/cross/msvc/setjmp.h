/* Stands in for Microsoft's header: what clang's intrinsics use of it. */
typedef void *jmp_buf[32];
