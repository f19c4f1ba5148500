// Gives a C++ object to the arena of the scene.
#ifndef BENCH_BASELINES_OBJECTS_HPP
#define BENCH_BASELINES_OBJECTS_HPP

#include <new>
#include <volley.h>

extern "C" {
#include "engine/arena.h"
}

template <typename Object, typename... Arguments>
Object *create_in(arena *memory, Arguments... arguments) {
    const auto destroy = [](void *object) { delete static_cast<Object *>(object); };
    return static_cast<Object *>(
        arena_own(memory, new (std::nothrow) Object(arguments...), destroy));
}

#endif
