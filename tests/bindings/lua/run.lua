-- Runs busted under this interpreter, since its own command may start plain Lua.
require "busted.runner"({standalone = false})
