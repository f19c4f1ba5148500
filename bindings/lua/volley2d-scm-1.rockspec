-- Run from the project's root: luarocks make bindings/lua/volley2d-scm-1.rockspec
rockspec_format = "3.0"
package = "volley2d"
version = "scm-1"
source = {url = "."}
description = {
  summary = "Batched 2D collision tests for LuaJIT and LÖVE",
  license = "MIT",
}
-- LuaRocks often runs under plain Lua 5.1, whose rocks LuaJIT shares.
dependencies = {"lua == 5.1"}
build = {
  type = "cmake",
  variables = {CMAKE_BUILD_TYPE = "Release", BUILD_SHARED_LIBS = "ON"},
  install_pass = false,
  copy_directories = {},
  install = {
    lua = {volley2d = "bindings/lua/volley2d.lua"},
    lib = {libvolley = "build.luarocks/libvolley.so"},
  },
  platforms = {macosx = {install = {lib = {libvolley = "build.luarocks/libvolley.dylib"}}}},
}
