/* The column of handles. Only manifolds and the tracker read it, so views leave it out. */
#ifndef VOLLEY_BATCH_HANDLES_H
#define VOLLEY_BATCH_HANDLES_H

#include "batch/view.h"

static inline bool are_handles(volley_handles handles, size_t count) {
    return handles.data == NULL || is_stride(handles.stride, count);
}

static inline size_t step_of_handles(volley_handles handles) {
    return handles.stride == 0 ? sizeof(uint64_t) : step_of_stride(handles.stride);
}

static inline const unsigned char *address_of_handle(volley_handles handles, size_t row) {
    return (const unsigned char *)handles.data + row * step_of_handles(handles);
}

static inline uint64_t read_handle_at(const unsigned char *address) {
    uint64_t handle;
    memcpy(&handle, address, sizeof handle);
    return handle;
}

static inline uint64_t handle_of(volley_handles handles, size_t row) {
    return read_handle_at(address_of_handle(handles, row));
}

#endif
