-- volley2d: batched 2D collision tests for LuaJIT and LÖVE. MIT licence.
--
-- The C headers are the reference for what each call computes. Here rows count from 1, and nil is
-- "no row". Results are plain tables of your own: a call makes a new one, or refills `out`.
local has_ffi, ffi = pcall(require, "ffi")
if not has_ffi or not ffi.abi("le") then
  error("volley2d: this needs LuaJIT 2.1 on a little-endian CPU", 0)
end
local new_table = require "table.new"
local bit = require "bit"
local getmetatable, rawget, tobit, type = getmetatable, rawget, bit.tobit, type

-- In place of pairs, whose compiled loops can hang some versions of LuaJIT when run in a finalizer.
local function entries(map) return next, map end

-- Generated from the headers by declarations.lua.
local declarations = [[
static const uint32_t VOLLEY_VERSION_MAJOR = 0;
static const uint32_t VOLLEY_VERSION_MINOR = 3;
static const uint32_t VOLLEY_VERSION_PATCH = 0;
static const uint32_t VOLLEY_MAX_ROWS = 0x7fffffffu;
static const uint32_t VOLLEY_NO_ROW = 0xffffffffu;
enum { VOLLEY_OK = 0, VOLLEY_FULL, VOLLEY_BAD_ARGUMENT, VOLLEY_BAD_NUMBER, VOLLEY_BAD_SIZE,
  VOLLEY_BAD_ROTATION, VOLLEY_BAD_ROW, VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY, VOLLEY_UNSUPPORTED,
  VOLLEY_BAD_GEOMETRY };
typedef int volley_status;
const char *volley_status_text(volley_status status);
const char *volley_version(void);
typedef struct volley_allocator { void *(*allocate)(size_t size, size_t alignment, void *user); void
  (*release)(void *memory, size_t size, void *user); void *user; } volley_allocator;
typedef struct volley_workers { void (*run)(void (*task)(size_t i, void *context), size_t count,
  void *context, void *user); void *user; } volley_workers;
enum { VOLLEY_CIRCLE = 1, VOLLEY_AABB, VOLLEY_OBB, VOLLEY_CAPSULE, VOLLEY_ELLIPSE, VOLLEY_TAPER,
  VOLLEY_INSTANCE };
typedef int volley_kind;
typedef struct volley_atlas volley_atlas;
typedef struct volley_rotation { float cos, sin; } volley_rotation;
volley_status volley_degrees_many(size_t count, const float *angles, float *cos, float *sin);
volley_status volley_radians_many(size_t count, const float *angles, float *cos, float *sin);
typedef struct volley_shape { volley_kind kind; float x, y; float radius; float half_width,
  half_height; float cos, sin; float end_x, end_y; float move_x, move_y; float margin; uint32_t
  layer, mask, group; float end_radius; uint32_t geometry; const volley_atlas *atlas; float turn;
  uint32_t reserved; } volley_shape;
typedef struct volley_floats { const float *data; size_t stride; } volley_floats;
typedef struct volley_uints { const uint32_t *data; size_t stride; } volley_uints;
typedef struct volley_handles { const uint64_t *data; size_t stride; } volley_handles;
typedef struct volley_batch { volley_kind kind; size_t count; volley_floats x, y, radius,
  half_width, half_height, cos, sin, end_x, end_y; volley_floats move_x, move_y, margin;
  volley_uints layer, mask; volley_uints group; volley_floats end_radius; volley_uints geometry;
  const volley_atlas *atlas; volley_uints kinds; volley_floats turn; volley_handles handle; }
  volley_batch;
volley_batch volley_one(const volley_shape *shape);
volley_status volley_check(const volley_batch *batch, uint32_t *bad_row);
enum { VOLLEY_WITH_MOTION = 1 << 4, VOLLEY_WITH_MARGIN = 1 << 5, VOLLEY_WITH_FILTER = 1 << 6,
  VOLLEY_WITH_KINDS = 1 << 9 };
typedef struct volley_store { volley_kind kind; size_t count, capacity; float *x, *y, *radius,
  *half_width, *half_height, *cos, *sin, *end_x, *end_y; float *move_x, *move_y, *margin; uint32_t
  *layer, *mask, *group; uint64_t *id; float *end_radius; uint32_t *geometry; const volley_atlas
  *atlas; uint32_t *kinds; float *turn; const uint64_t *handle; } volley_store;
volley_store *volley_store_create(volley_kind kind, unsigned with, const volley_allocator
  *allocator);
void volley_store_destroy(volley_store *store);
volley_status volley_store_resize(volley_store *store, size_t count);
volley_status volley_store_add(volley_store *store, const volley_shape *shape, uint64_t id);
volley_status volley_store_remove(volley_store *store, uint32_t row);
uint32_t volley_store_find(const volley_store *store, uint64_t handle);
volley_status volley_store_copy(volley_store *to, const volley_store *from);
volley_batch volley_store_batch(const volley_store *store);
volley_status volley_store_reorder(volley_store *store, const uint32_t *order, size_t count);
void volley_gather(void *to, const void *from, size_t item_size, const uint32_t *rows, size_t
  count);
static const uint32_t VOLLEY_MAX_CORNERS = 64;
static const uint32_t VOLLEY_MAX_SOLID_POINTS = 0x400000u;
volley_atlas *volley_atlas_create(const volley_allocator *allocator);
void volley_atlas_destroy(volley_atlas *atlas);
volley_status volley_atlas_add(volley_atlas *atlas, const volley_shape *shape, uint32_t *geometry);
volley_status volley_atlas_add_polygon(volley_atlas *atlas, size_t count, const float *points, float
  radius, uint32_t *geometry);
volley_status volley_atlas_add_hull(volley_atlas *atlas, size_t count, const float *points, float
  radius, uint32_t *geometry);
volley_status volley_atlas_add_chain(volley_atlas *atlas, size_t count, const float *points, bool
  closed, uint32_t *edges);
enum { VOLLEY_MERGE_RINGS = 1 << 11, VOLLEY_PIECES_ONLY = 1 << 12 };
volley_status volley_atlas_add_solid(volley_atlas *atlas, size_t rings, const size_t *counts, const
  float *points, unsigned options, const uint32_t **geometries, size_t *count);
volley_status volley_atlas_add_transformed(volley_atlas *atlas, uint32_t geometry, const float
  matrix[6], uint32_t *transformed);
volley_status volley_atlas_remove(volley_atlas *atlas, uint32_t geometry);
typedef struct volley_box { float min_x, min_y, max_x, max_y; } volley_box;
typedef struct volley_mass { float area, x, y, inertia; } volley_mass;
volley_status volley_bounds(const volley_batch *batch, volley_box *out);
volley_status volley_masses(const volley_batch *batch, volley_mass *out);
size_t volley_outline(const volley_shape *shape, float tolerance, float *points, size_t capacity);
typedef struct volley_rows { uint32_t *items; size_t capacity, count; } volley_rows;
typedef struct volley_pair { uint32_t a, b; } volley_pair;
typedef struct volley_pairs { volley_pair *items; size_t capacity, count; bool (*make_room)(struct
  volley_pairs *self); void *user; } volley_pairs;
bool volley_test(const volley_shape *a, const volley_shape *b);
volley_status volley_overlap(const volley_shape *shape, const volley_batch *batch, volley_rows
  *hits);
volley_status volley_overlap_bits(const volley_shape *shape, const volley_batch *batch, uint64_t
  *bits);
volley_status volley_overlap_first(const volley_shape *shape, const volley_batch *batch, uint32_t
  *row);
volley_status volley_overlap_pairs(const volley_batch *a, const volley_batch *b, volley_pairs
  *hits);
typedef struct volley_separation { float distance, normal_x, normal_y; } volley_separation;
typedef struct volley_contact { float x, y, distance; uint32_t feature; } volley_contact;
typedef struct volley_manifold { float normal_x, normal_y; uint32_t count; volley_contact points[2];
  } volley_manifold;
volley_status volley_separations(const volley_batch *a, const volley_batch *b, const volley_pair
  *pairs, size_t count, volley_separation *out);
volley_status volley_manifolds(const volley_batch *a, const volley_batch *b, const volley_pair
  *pairs, size_t count, volley_manifold *out);
typedef struct volley_impact { uint32_t row; float time; float x, y, normal_x, normal_y; }
  volley_impact;
typedef struct volley_neighbor { uint32_t row; float distance; float x, y, normal_x, normal_y; }
  volley_neighbor;
enum { VOLLEY_SKIP_RECEDING = 1 << 0 };
enum { VOLLEY_SKIP_INSIDE = 1 << 1, VOLLEY_SKIP_OWN_ROW = 1 << 2, VOLLEY_BARE_ROWS = 1 << 3 };
volley_status volley_impacts(const volley_batch *a, const volley_batch *b, const volley_pair *pairs,
  size_t count, volley_impact *out);
volley_status volley_cast(const volley_shape *shape, const volley_batch *batch, unsigned options,
  volley_impact *earliest);
volley_status volley_nearest(const volley_shape *shape, const volley_batch *batch, float
  max_distance, volley_neighbor *nearest);
typedef struct volley_index volley_index;
volley_index *volley_index_create(const volley_allocator *allocator);
void volley_index_destroy(volley_index *index);
volley_status volley_index_build(volley_index *index, const volley_batch *batch, const
  volley_workers *workers);
volley_status volley_index_overlap(const volley_index *index, const volley_shape *shape, volley_rows
  *hits);
volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape, float
  max_distance, volley_neighbor *nearest);
volley_status volley_index_cast(const volley_index *index, const volley_batch *queries, unsigned
  options, volley_impact *earliest);
volley_status volley_index_pairs(const volley_index *a, const volley_index *b, volley_pairs *hits);
volley_status volley_index_order(const volley_index *index, volley_rows *order);
volley_status volley_index_overlap_many(const volley_index *index, const volley_batch *queries,
  size_t first, unsigned options, volley_pairs *hits);
volley_status volley_index_cast_many(const volley_index *index, const volley_batch *queries, size_t
  first, unsigned options, size_t k, volley_impact *earliest);
volley_status volley_index_nearest_many(const volley_index *index, const volley_batch *queries,
  size_t first, unsigned options, size_t k, float max_distance, volley_neighbor *nearest);
typedef struct volley_span { uint32_t first, count; } volley_span;
typedef struct volley_crowd { size_t count; const volley_pair *pairs; const volley_separation
  *separations; const volley_span *spans; const uint32_t *neighbors; const uint32_t *order; }
  volley_crowd;
enum { VOLLEY_WITH_PAIRS = 1 << 13, VOLLEY_WITH_SEPARATIONS = 1 << 14, VOLLEY_WITH_NEIGHBORS = 1 <<
  15 };
volley_crowd *volley_crowd_create(unsigned with, float period_x, float period_y, const
  volley_allocator *allocator);
void volley_crowd_destroy(volley_crowd *crowd);
volley_status volley_crowd_update(volley_crowd *crowd, const volley_batch *batch, const
  volley_workers *workers);
typedef struct volley_mover { float up_x, up_y; float max_slope; float step; float snap; float
  bounce; uint32_t one_way; } volley_mover;
typedef struct volley_moved { float move_x, move_y; float next_x, next_y; float normal_x, normal_y;
  uint32_t floor, wall, ceiling; uint32_t stuck; } volley_moved;
volley_status volley_index_move(const volley_index *index, const volley_batch *movers, size_t first,
  unsigned options, const volley_mover *how, volley_moved *out);
typedef struct volley_handle_pair { uint64_t a, b; } volley_handle_pair;
typedef struct volley_tracker { size_t count; const volley_pair *pairs; const uint32_t *previous;
  const volley_manifold *manifolds; size_t ended_count; const volley_pair *ended; const volley_index
  *index; const volley_handle_pair *ended_handles; } volley_tracker;
enum { VOLLEY_WITH_MANIFOLDS = 1 << 8, VOLLEY_WITHOUT_INDEX = 1 << 10 };
volley_tracker *volley_tracker_create(unsigned with, const volley_allocator *allocator);
void volley_tracker_destroy(volley_tracker *tracker);
volley_status volley_tracker_update(volley_tracker *tracker, const volley_batch *batch, const
  volley_workers *workers);
const char *volley_backend(void);
const char *volley_backend_name(size_t index);
volley_status volley_use_backend(const char *name);
]]
-- A game that reloads its modules must not declare them twice.
if not pcall(ffi.typeof, "volley_shape") then ffi.cdef(declarations) end
local constants = ffi.C
local OK, FULL, NO_ROW = constants.VOLLEY_OK, constants.VOLLEY_FULL, constants.VOLLEY_NO_ROW

---- The library ----

local this_file = debug.getinfo(1, "S").source

local function load_library()
  local version = constants.VOLLEY_VERSION_MAJOR .. "." .. constants.VOLLEY_VERSION_MINOR
  local names = ({
    Windows = {"libvolley-" .. version .. ".dll", "volley-" .. version .. ".dll"},
    OSX = {"libvolley." .. version .. ".dylib", "libvolley.dylib"},
  })[ffi.os] or {"libvolley.so." .. version, "libvolley.so"}

  local beside = this_file:match("^@(.*[/\\])") or "./"
  local files = love and love.filesystem
  if files then
    -- Nothing loads from inside a .love archive, so look beside that too.
    beside = files.getSource() .. "/" .. beside .. "?;" .. files.getSourceBaseDirectory() .. "/"
  end
  local folders = beside .. "?;" .. package.cpath:gsub("%?%.%a+", "?")
  local path = package.searchpath(names[1], folders, "") or package.searchpath(names[2], folders, "")

  local loaded, library = pcall(ffi.load, path or names[1])
  if not loaded then
    error(("volley2d: cannot load %s; put it beside volley2d.lua or on package.cpath (%s)")
      :format(path or names[2], library), 0)
  end
  local found = ffi.string(library.volley_version())
  if found:match("^%d+%.%d+") ~= version then
    error(("volley2d: this module needs volley %s, but %s is %s"):format(version, path or names[1], found), 0)
  end
  return library
end
local C = load_library()

---- Errors ----

local function is_ours(level)
  local frame = debug.getinfo(level + 1, "S")
  return frame and frame.source == this_file
end

-- The level of the script's frame, as seen by the function that asks.
local function caller_level()
  local level = 2
  while is_ours(level) do level = level + 1 end
  return level - 1
end

local function fail(format, ...)
  error("volley2d: " .. format:format(...), caller_level())
end

local function shown(value)
  if type(value) == "string" then return "'" .. value .. "'" end
  local class = getmetatable(value)
  if type(class) == "string" then return class end
  return (type(value) == "number" or type(value) == "boolean" or value == nil) and tostring(value)
    or "a " .. type(value)
end

local function expected(name, what, value) fail("%s must be %s, not %s", name, what, shown(value)) end

local function must(status, subject)
  if status ~= OK then fail("%s: %s", subject, ffi.string(C.volley_status_text(status))) end
end

local function number(value, name, default)
  if type(value) == "number" then return value end
  if value ~= nil or default == nil then expected(name, "a number", value) end
  return default
end

local function whole(value, name, low, high)
  if not (type(value) == "number" and value >= low and value <= high and value % 1 == 0) then
    expected(name, ("a whole number in %.0f..%.0f"):format(low, high), value)
  end
  return value
end

-- The bit library gives negative numbers for the top bit.
local function word(value, name, default)
  if value == nil and default then return default end
  return whole(value, name, -2 ^ 31, 2 ^ 32 - 1) % 2 ^ 32
end

-- A metatable could run a script while this module holds a pointer.
local function plain(value, name)
  if type(value) ~= "table" or getmetatable(value) ~= nil then
    expected(name, "a table with no metatable", value)
  end
  return value
end

local NO_OPTIONS = {}

-- known gives each name its C flag, or true if it is no flag. Returns the flags and the table.
local function read_options(options, known)
  if options == nil then return 0, NO_OPTIONS end
  local flags = 0
  for name, value in entries(plain(options, "options")) do
    local flag = known[name] or fail("there is no option %s here", shown(name))
    if flag ~= true then
      if type(value) ~= "boolean" then expected(name, "true or false", value) end
      if value then flags = bit.bor(flags, flag) end
    end
  end
  return flags, options
end

---- Objects ----
-- A script holds an empty userdata. Its pointers are in a state, which only this file can reach.

local states = setmetatable({}, {__mode = "kv"})

local function new_object(class, state, members, methods)
  local object = newproxy(true)
  local meta = getmetatable(object)
  meta.__metatable, meta.state = class, state
  state.class, states[object] = class, state
  if members then
    for name, method in entries(methods) do members[name] = method end
    meta.__index = setmetatable(members, {
      __index = function(_, name) fail("%s has no field %s", class, shown(name)) end,
    })
    function meta.__newindex(_, name) fail("cannot assign to %s of %s", shown(name), class) end
  end
  return object, meta
end

local function state_of(object, class, name)
  local state = states[object]
  if not state or state.class ~= class then expected(name, class, object) end
  return state
end

-- A finalizer can interrupt a call at any allocation, and must not then change what that call
-- reads. busy also keeps the call's object from being collected.
local busy = false

local function refuse_nested_call()
  -- A call that raised an error has left busy set, but no frame.
  for level = caller_level(), math.huge do
    local ours = is_ours(level)
    if ours == nil then return end
    if ours then fail("a finalizer cannot call volley2d in the middle of another call") end
  end
end

local function enter(self, class)
  if busy then refuse_nested_call() end
  busy = not class or state_of(self, class, "self")
  return busy
end

local function leave(...)
  busy = false
  return ...
end

-- When Lua closes, it runs every finalizer, in no useful order, and unloads the library. So the
-- first of ours shuts off all pointers.
local closed, owners = false, setmetatable({}, {__mode = "k"})
local function close()
  if closed then return end
  closed = true
  C = setmetatable({}, {__index = function() fail("Lua is closing") end})
  for state in entries(owners) do state.count = 0 end
end
do
  local sentinel = newproxy(true)
  getmetatable(sentinel).__gc = close
  debug.getregistry()[sentinel] = C
end

local function own(pointer, destroy)
  if pointer == nil then fail("out of memory") end
  local state = {count = 0, charged = 0}
  local reachable = setmetatable({state}, {__mode = "v"})
  owners[state] = true
  state.pointer = ffi.gc(pointer, function(dropped)
    if reachable[1] then close() end
    destroy(dropped)
  end)
  return state
end

-- The collector cannot see C's memory, so it is made to work as if it had allocated that much.
local function charge(state, bytes)
  if bytes > state.charged then
    state.charged = 2 * bytes
    if collectgarbage("isrunning") then collectgarbage("step", math.ceil(bytes / 512)) end
  end
end

-- The low word of a size_t field. Reading the field itself would allocate.
local function size_field(struct, ctype, field)
  return ffi.cast("uint32_t *", ffi.cast("char *", struct) + ffi.offsetof(ctype, field))
end

---- Buffers and results ----

local MOST_BYTES = 2 ^ 29
local input, output = {size = 0}, {size = 0}

local function reserve(buffer, bytes)
  if bytes > buffer.size or buffer.size == 0 then
    if bytes > MOST_BYTES then fail("a list of more than %d MB is too long", MOST_BYTES / 2 ^ 20) end
    local size = math.min(math.max(2 * bytes, 4096), MOST_BYTES)
    local block = ffi.new("uint64_t[?]", math.ceil(size / 8))
    buffer.memory, buffer.words, buffer.floats, buffer.block, buffer.size = ffi.cast("void *", block),
      ffi.cast("uint32_t *", block), ffi.cast("float *", block), block, size
  end
  return buffer.memory
end

local function handle_at(words, at) return words[at] + words[at + 1] * 2 ^ 32 end

-- These copy a field of count structs, which are stride words apart in output.
local copy = {}
function copy.float(to, count, at, stride)
  local floats = output.floats
  for i = 1, count do to[i] = floats[at + (i - 1) * stride] end
end
function copy.whole(to, count, at, stride)
  local words = output.words
  for i = 1, count do to[i] = words[at + (i - 1) * stride] end
end
function copy.row(to, count, at, stride)
  local words = output.words
  for i = 1, count do to[i] = words[at + (i - 1) * stride] + 1 end
end
function copy.optional_row(to, count, at, stride)
  -- Filling it first keeps the holes in the table's array part.
  copy.row(to, count, at, stride)
  for i = 1, count do
    if to[i] > NO_ROW then to[i] = nil end
  end
end
function copy.boolean(to, count, at, stride)
  local words = output.words
  for i = 1, count do to[i] = words[at + (i - 1) * stride] ~= 0 end
end
function copy.handle(to, count, at, stride)
  local words = output.words
  for i = 1, count do to[i] = handle_at(words, at + (i - 1) * stride) end
end

-- Says which columns a C struct becomes. Each is "name", "name:type" or "name:type:C field".
local function layout(ctype, columns)
  local result = {bytes = ffi.sizeof(ctype)}
  for column in columns:gmatch("%S+") do
    local name, reading, field = column:match("^([^:]+):?([^:]*):?(.*)$")
    local point, member = field:match("^points%[(%d)%]%.(.*)$")
    local offset = point and ffi.offsetof(ctype, "points") + point * ffi.sizeof("volley_contact")
      + ffi.offsetof("volley_contact", member) or ffi.offsetof(ctype, field ~= "" and field or name) or 0
    result[#result + 1] = {name = name, copy = copy[reading] or copy.float, at = offset / 4}
  end
  return result
end

---@alias volley.Rows integer[]

---Each column has an entry for each result, from 1 to count.
---@class volley.Columns
---@field count integer

---@class volley.Pairs: volley.Columns
---@field a integer[]
---@field b integer[]
---@field previous (integer?)[]? from a tracker: the pair's place one update ago, or nil if it began
---@field handle_a number[]? from Tracker:ended
---@field handle_b number[]? from Tracker:ended
local PAIRS = layout("volley_pair", "a:row b:row")
local PREVIOUS = layout("uint32_t", "previous:optional_row")
local HANDLES = layout("volley_handle_pair", "handle_a:handle:a handle_b:handle:b")

---@class volley.Separations: volley.Columns
---@field distance number[]
---@field normal_x number[]
---@field normal_y number[]
local SEPARATIONS = layout("volley_separation", "distance normal_x normal_y")

---@class volley.Manifolds: volley.Separations
---@field points integer[] how many points it has; the second is in the columns that end in 2
---@field x number[]
---@field y number[]
---@field feature integer[]
---@field x2 number[]
---@field y2 number[]
---@field distance2 number[]
---@field feature2 integer[]
local MANIFOLDS = layout("volley_manifold", [[normal_x normal_y points:whole:count
  x::points[0].x y::points[0].y distance::points[0].distance feature:whole:points[0].feature
  x2::points[1].x y2::points[1].y distance2::points[1].distance feature2:whole:points[1].feature]])

---@class volley.Found: volley.Columns
---@field row (integer?)[]
---@field time number[]? of an impact
---@field distance number[]? of a neighbour
---@field x number[]
---@field y number[]
---@field normal_x number[]
---@field normal_y number[]
local IMPACTS = layout("volley_impact", "row:optional_row time x y normal_x normal_y")
local NEIGHBORS = layout("volley_neighbor", "row:optional_row distance x y normal_x normal_y")

---@class volley.Moved: volley.Columns
---@field move_x number[]
---@field move_y number[]
---@field next_x number[]
---@field next_y number[]
---@field normal_x number[]
---@field normal_y number[]
---@field floor (integer?)[]
---@field wall (integer?)[]
---@field ceiling (integer?)[]
---@field stuck boolean[]
local MOVED = layout("volley_moved", [[move_x move_y next_x next_y normal_x normal_y
  floor:optional_row wall:optional_row ceiling:optional_row stuck:boolean]])

---@class volley.Bounds: volley.Columns
---@field min_x number[]
---@field min_y number[]
---@field max_x number[]
---@field max_y number[]
local BOUNDS = layout("volley_box", "min_x min_y max_x max_y")

---@class volley.Masses: volley.Columns
---@field area number[]
---@field x number[]
---@field y number[]
---@field inertia number[]
local MASSES = layout("volley_mass", "area x y inertia")

---The neighbours of row i are rows[first[i]] to rows[last[i]].
---@class volley.Neighbors: volley.Columns
---@field first integer[]
---@field last integer[]
---@field rows integer[]
local SPANS = layout("volley_span", "first:row last:whole:count")

-- A list from the first count words of output.
local function list_from(reading, count, out)
  out = out == nil and new_table(count, 0) or plain(out, "out")
  for i = #out, count + 1, -1 do out[i] = nil end
  reading(out, count, 0, 1)
  return out, count
end

-- Columns from the first count structs of output.
local function columns_from(fields, count, out)
  out = out == nil and {} or plain(out, "out")
  local before = whole(out.count or 0, "out.count", 0, MOST_BYTES / 4)
  for f = 1, #fields do
    local field = fields[f]
    local column = plain(out[field.name] or new_table(count, 0), field.name)
    for i = math.max(#column, before), count + 1, -1 do column[i] = nil end
    field.copy(column, count, field.at, fields.bytes / 4)
    out[field.name] = column
  end
  out.count = count
  return out, count
end

local function new_list(ctype, item_bytes)
  local struct = ffi.new(ctype)
  return {struct = struct, count = size_field(struct, ctype, "count"), item_bytes = item_bytes}
end
local row_list, pair_list = new_list("volley_rows", 4), new_list("volley_pairs", PAIRS.bytes)

-- Points a C list at output, with room for at least so many bytes.
local function lend(list, bytes)
  list.struct.items = reserve(output, bytes)
  list.struct.capacity = math.floor(output.size / list.item_bytes)
  return list.struct
end

-- Runs query(list, ...) until output holds all that it finds. Returns how many that is.
local function collect(list, bytes, subject, query, a, b, c)
  local status = query(lend(list, bytes), a, b, c)
  if status == FULL then return collect(list, output.size + 1, subject, query, a, b, c) end
  must(status, subject)
  return list.count[0]
end

local impact, neighbor = ffi.new("volley_impact"), ffi.new("volley_neighbor")

local function found(result, measure)
  if result.row == NO_ROW then return leave(nil) end
  return leave(result.row + 1, measure, result.x, result.y, result.normal_x, result.normal_y)
end

-- Copies a list of numbers into input, from the float at on.
local function put_floats(list, name, count, at)
  for i = 1, count do
    local value = list[i]
    if type(value) ~= "number" then expected(("%s[%d]"):format(name, i), "a number", value) end
    input.floats[at + i - 1] = value
  end
end

local function put_rows(list, name, count, rows, at, stride)
  for i = 1, count do
    local row = list[i]
    if not (type(row) == "number" and row >= 1 and row <= rows and row == tobit(row)) then
      whole(row, ("%s[%d]"):format(name, i), 1, rows)
    end
    input.words[at + (i - 1) * stride] = row - 1
  end
end

---- Shapes ----

local volley = {}

local SHAPE, POOL, COLUMN, ATLAS = "a shape", "a pool", "a column", "an atlas"
local INDEX, TRACKER, CROWD = "an index", "a tracker", "a crowd"

local function set_of(names)
  local set = {}
  for name in names:gmatch("%S+") do set[name] = true end
  return set
end

-- Each has the option of volley.pool that gives its column.
local optional_fields = {move_x = "motion", move_y = "motion", turn = "motion", margin = "margin",
  layer = "filter", mask = "filter", group = "filter"}
local word_fields = set_of "layer mask group geometry"
local all_fields = set_of "kind atlas"
local kinds, kind_names = {}, {}
for name, fields in entries{
  circle = "x y radius",
  aabb = "x y half_width half_height",
  obb = "x y half_width half_height cos sin",
  capsule = "x y end_x end_y radius",
  ellipse = "x y half_width half_height cos sin",
  taper = "x y end_x end_y radius end_radius",
  instance = "x y cos sin geometry atlas",
} do
  local kind = {name = name, number = constants["VOLLEY_" .. name:upper()], fields = set_of(fields)}
  kinds[name], kind_names[kind.number] = kind, name
  for field in entries(kind.fields) do all_fields[field] = true end
end
for field in entries(optional_fields) do all_fields[field] = true end

local function kind_named(name)
  return kinds[name] or expected("kind", "circle, aabb, obb, capsule, ellipse, taper or instance", name)
end

local function check_field(kind, name)
  if not (kind.fields[name] or optional_fields[name] or name == "kind") then
    fail("the kind %s has no field %s", kind.name, shown(name))
  end
end

---@alias volley.Kind "circle"|"aabb"|"obb"|"capsule"|"ellipse"|"taper"|"instance"

---One collider. It has the fields of its kind, and you may set those from move_x on.
---@class volley.Shape
---@field kind volley.Kind
---@field x number
---@field y number
---@field radius number?
---@field half_width number?
---@field half_height number?
---@field cos number?
---@field sin number?
---@field end_x number?
---@field end_y number?
---@field end_radius number?
---@field atlas volley.Atlas?
---@field geometry integer?
---@field move_x number?
---@field move_y number?
---@field turn number?
---@field margin number?
---@field layer integer?
---@field mask integer?
---@field group integer?
local Shape = {__metatable = SHAPE}
function Shape:__index(name) check_field(kind_named(rawget(self, "kind")), name) end
function Shape:__newindex(name, value)
  check_field(kind_named(rawget(self, "kind")), name)
  rawset(self, name, value)
end

local function rotation(cos, sin)
  if cos == nil and sin == nil then return 1, 0 end
  return number(cos, "cos"), number(sin, "sin")
end

-- A C shape, and a batch of one row that points into it.
local function new_slot()
  local shape = ffi.new("volley_shape")
  return {shape = shape, batch = C.volley_one(shape), count = 1, atlas = false}
end
local slot_a, slot_b = new_slot(), new_slot()

local function size_of(fields, kind, name)
  return kind.fields[name] and number(rawget(fields, name), name) or 0
end

-- This has no loop, so that the JIT can leave out the table of a shape that is used at once.
local function fill_slot(slot, fields, kind, atlas)
  local shape = slot.shape
  shape.kind = kind.number
  shape.x, shape.y = number(rawget(fields, "x"), "x"), number(rawget(fields, "y"), "y")
  shape.radius, shape.end_radius = size_of(fields, kind, "radius"), size_of(fields, kind, "end_radius")
  shape.half_width = size_of(fields, kind, "half_width")
  shape.half_height = size_of(fields, kind, "half_height")
  shape.end_x, shape.end_y = size_of(fields, kind, "end_x"), size_of(fields, kind, "end_y")
  shape.cos, shape.sin = rotation(rawget(fields, "cos"), rawget(fields, "sin"))
  shape.move_x = number(rawget(fields, "move_x"), "move_x", 0)
  shape.move_y = number(rawget(fields, "move_y"), "move_y", 0)
  shape.turn = number(rawget(fields, "turn"), "turn", 0)
  shape.margin = number(rawget(fields, "margin"), "margin", 0)
  shape.layer = word(rawget(fields, "layer"), "layer", 0xffffffff)
  shape.mask = word(rawget(fields, "mask"), "mask", 0xffffffff)
  shape.group = word(rawget(fields, "group"), "group", 0)
  if kind.fields.atlas then
    slot.atlas = state_of(rawget(fields, "atlas") or atlas, ATLAS, "atlas")
    shape.geometry, shape.atlas = word(rawget(fields, "geometry"), "geometry"), slot.atlas.pointer
  else
    slot.atlas, shape.geometry, shape.atlas = false, 0, nil
  end
  return shape
end

local function load_shape(slot, shape, name)
  if type(shape) ~= "table" or getmetatable(shape) ~= SHAPE then expected(name, SHAPE, shape) end
  return fill_slot(slot, shape, kind_named(rawget(shape, "kind")))
end

-- As a row, an invalid shape would quietly hit nothing, so it is refused here.
local function load_row(slot, shape, name)
  load_shape(slot, shape, name)
  slot.batch.atlas = slot.atlas and slot.atlas.pointer or nil
  must(C.volley_check(slot.batch, nil), name)
  return slot
end

-- Both a pool's state and a slot have a batch and a count.
local function rows_of(value, name)
  if type(value) == "table" then return load_row(slot_a, value, name) end
  return state_of(value, POOL, name)
end

-- The JIT leaves out a shape's table only if it is made and used within one trace. It cannot
-- compile this call, so it ends a trace there and starts another. With one call before a shape is
-- made and one after it is read, that trace is short, and compiles whatever code is around it.
-- Such a trace cannot return through a tail call, hence the brackets around setmetatable.
local split_trace = coroutine.running

---@param x number
---@param y number
---@param radius number
---@return volley.Shape
function volley.circle(x, y, radius)
  split_trace()
  return (setmetatable({kind = "circle", x = number(x, "x"), y = number(y, "y"),
    radius = number(radius, "radius")}, Shape))
end

---An upright box around its centre.
---@param x number
---@param y number
---@param half_width number
---@param half_height number
---@return volley.Shape
function volley.aabb(x, y, half_width, half_height)
  split_trace()
  return (setmetatable({kind = "aabb", x = number(x, "x"), y = number(y, "y"),
    half_width = number(half_width, "half_width"), half_height = number(half_height, "half_height")}, Shape))
end

local function turned(kind)
  return function(x, y, half_width, half_height, cos, sin)
    cos, sin = rotation(cos, sin)
    split_trace()
    return (setmetatable({kind = kind, x = number(x, "x"), y = number(y, "y"), cos = cos, sin = sin,
      half_width = number(half_width, "half_width"), half_height = number(half_height, "half_height")}, Shape))
  end
end
---@alias volley.Turned fun(x: number, y: number, half_width: number, half_height: number, cos: number?, sin: number?): volley.Shape
---@type volley.Turned
volley.obb = turned("obb")
---@type volley.Turned
volley.ellipse = turned("ellipse")

---@param x number
---@param y number
---@param end_x number
---@param end_y number
---@param radius number
---@return volley.Shape
function volley.capsule(x, y, end_x, end_y, radius)
  split_trace()
  return (setmetatable({kind = "capsule", x = number(x, "x"), y = number(y, "y"),
    end_x = number(end_x, "end_x"), end_y = number(end_y, "end_y"), radius = number(radius, "radius")}, Shape))
end

---@param x number
---@param y number
---@param end_x number
---@param end_y number
---@param radius number
---@param end_radius number
---@return volley.Shape
function volley.taper(x, y, end_x, end_y, radius, end_radius)
  split_trace()
  return (setmetatable({kind = "taper", x = number(x, "x"), y = number(y, "y"),
    end_x = number(end_x, "end_x"), end_y = number(end_y, "end_y"), radius = number(radius, "radius"),
    end_radius = number(end_radius, "end_radius")}, Shape))
end

---A geometry of an atlas, placed. The length of cos, sin scales it.
---@param atlas volley.Atlas
---@param geometry integer
---@param x number
---@param y number
---@param cos number?
---@param sin number?
---@return volley.Shape
function volley.instance(atlas, geometry, x, y, cos, sin)
  state_of(atlas, ATLAS, "atlas")
  cos, sin = rotation(cos, sin)
  split_trace()
  return (setmetatable({kind = "instance", atlas = atlas, geometry = word(geometry, "geometry"),
    x = number(x, "x"), y = number(y, "y"), cos = cos, sin = sin}, Shape))
end

---A moving point.
---@param x number
---@param y number
---@param move_x number
---@param move_y number
---@return volley.Shape
function volley.ray(x, y, move_x, move_y)
  split_trace()
  return (setmetatable({kind = "circle", x = number(x, "x"), y = number(y, "y"), radius = 0,
    move_x = number(move_x, "move_x"), move_y = number(move_y, "move_y")}, Shape))
end

-- The JIT cannot compile volley's calls that return a struct, so these use those for arrays.
local cosine, sine = ffi.new("float[1]"), ffi.new("float[1]")
local function rotation_by(call)
  return function(angle)
    enter()
    cosine[0] = number(angle, "angle")
    C[call](1, cosine, cosine, sine)
    return leave(cosine[0], sine[0])
  end
end
---@type fun(angle: number): cos: number, sin: number
volley.degrees = rotation_by("volley_degrees_many")
---@type fun(angle: number): cos: number, sin: number
volley.radians = rotation_by("volley_radians_many")

local first_rows, separation = ffi.new("volley_pair"), ffi.new("volley_separation")

---Whether two shapes hit.
---@param a volley.Shape
---@param b volley.Shape
---@return boolean
function volley.test(a, b)
  enter()
  return leave(C.volley_test(load_row(slot_a, a, "a").shape, load_row(slot_b, b, "b").shape))
end

---The distance is negative when they overlap, and the normal points from a to b.
---@param a volley.Shape
---@param b volley.Shape
---@return number distance, number normal_x, number normal_y
function volley.separation(a, b)
  enter()
  must(C.volley_separations(load_row(slot_a, a, "a").batch, load_row(slot_b, b, "b").batch, first_rows, 1,
    separation), "separation")
  return leave(separation.distance, separation.normal_x, separation.normal_y)
end

---A polygon to draw, as x, y, x, y ...
---@param shape volley.Shape
---@param tolerance number
---@param out number[]?
---@return number[] points
function volley.outline(shape, tolerance, out)
  enter()
  local loaded = load_row(slot_a, shape, "shape").shape
  local corners = tonumber(C.volley_outline(loaded, number(tolerance, "tolerance"), nil, 0))
  if corners == 0 then expected("tolerance", "a positive number", tolerance) end
  C.volley_outline(loaded, tolerance, reserve(output, 8 * corners), corners)
  return leave((list_from(copy.float, 2 * corners, out)))
end

---- Pools ----

local function bad_row(state, name, row)
  fail("%s[%s] is not a row: the pool has %d", name, shown(row), state.count)
end

-- With tobit, the JIT compares integers.
local function has_row(state, row)
  return type(row) == "number" and row >= 1 and row <= tobit(state.count) and row == tobit(row)
end

-- Each makes the __index and __newindex of a view. A view finds its memory anew at each access,
-- since growth moves it; the JIT hoists that out of a loop.
local function checked_by(check)
  return function(state, column, name)
    return function(_, row)
      if has_row(state, row) then return column.data[row - 1] end
      bad_row(state, name, row)
    end, function(_, row, value)
      if not has_row(state, row) then bad_row(state, name, row) end
      column.data[row - 1] = check(value, name)
    end
  end
end
local accessors = {number = checked_by(number), word = checked_by(word)}
function accessors.kind(state, column, name)
  local read, write = accessors.word(state, column, name)
  return function(_, row) return kind_names[read(_, row)] end,
    function(_, row, value) write(_, row, kind_named(value).number) end
end
function accessors.handle(state, _, name)
  return function(_, row)
    if has_row(state, row) then return handle_at(state.handles, 2 * row - 2) end
    bad_row(state, name, row)
  end, function() fail("cannot assign to a handle") end
end

local function add_view(state, name, access, column)
  local view, meta = new_object(COLUMN, {})
  meta.__index, meta.__newindex = accessors[access](state, column, name)
  function meta.__len() return state.count end
  state.members[name] = view
end

local function set_count(state, count)
  state.count, state.members.count, state.batch.count = count, count, count
end

-- Makes room in the script's own columns. This comes first, since it may raise an error.
local function reserve_own(state, count)
  if count <= state.own_capacity then return end
  local capacity = math.max(count, 2 * state.own_capacity)
  for _, column in ipairs(state.own) do
    local data = ffi.new("double[?]", capacity)
    if column.data then ffi.copy(data, column.data, 8 * state.count) end
    column.data = data
  end
  state.own_capacity = capacity
end

-- Follows the store's columns after a call that may have moved them. The caller has set the count
-- to 0 meanwhile, so that no view reads the old ones.
local function follow_store(state, count)
  local store = state.pointer
  if state.store_capacity[0] ~= state.capacity then
    local unfiltered = C.volley_store_batch(store)
    unfiltered.layer.data, unfiltered.mask.data, unfiltered.group.data = nil, nil, nil
    state.batch, state.unfiltered = C.volley_store_batch(store), unfiltered
    state.handles = ffi.cast("const uint32_t *", store.handle)
    for field, column in entries(state.stored) do column.data = store[field] end
    state.capacity = state.store_capacity[0]
  end
  set_count(state, count)
  charge(state, state.capacity * state.row_bytes)
end

local function remove_row(state, row)
  must(C.volley_store_remove(state.pointer, row), "row")
  local last, columns = state.count - 1, state.own
  for c = 1, #columns do
    local data = columns[c].data
    data[row] = data[last]
  end
  set_count(state, last)
end

---Rows of colliders. Each field of its shapes and each column of your own is a column here, which
---is indexed from 1 to count.
---@class volley.Pool
---@field count integer
---@field handle number[] read-only
---@field kind volley.Kind[] in a mixed pool
---@field [string] number[]
local Pool = {}

local POOL_OPTIONS = {motion = constants.VOLLEY_WITH_MOTION, margin = constants.VOLLEY_WITH_MARGIN,
  filter = constants.VOLLEY_WITH_FILTER, atlas = true}

---@param kind volley.Kind|"mixed"
---@param columns string[]? names for numbers of your own, which follow their rows
---@param options {motion: boolean?, margin: boolean?, filter: boolean?, atlas: volley.Atlas?}?
---@return volley.Pool
function volley.pool(kind, columns, options)
  enter()
  local with, settings = read_options(options, POOL_OPTIONS)
  local only = kind ~= "mixed" and kind_named(kind)
  local atlas = (settings.atlas ~= nil or kind == "instance") and state_of(settings.atlas, ATLAS, "the option atlas")
  local state = own(C.volley_store_create((only or kinds.circle).number,
    only and with or with + constants.VOLLEY_WITH_KINDS, nil), C.volley_store_destroy)
  local store = state.pointer
  store.atlas = atlas and atlas.pointer or nil
  state.kind, state.atlas, state.members = only, settings.atlas or false, {}
  state.stored, state.own, state.own_named, state.own_capacity = {}, {}, {}, 0
  state.store_capacity, state.row_bytes = size_field(store, "volley_store", "capacity"), 32

  for name in entries(all_fields) do
    local field = name == "kind" and "kinds" or name
    if name ~= "atlas" and store[field] ~= nil then
      state.stored[field], state.row_bytes = {}, state.row_bytes + 4
      add_view(state, name, name == "kind" and "kind" or word_fields[name] and "word" or "number", state.stored[field])
    end
  end
  add_view(state, "handle", "handle")
  for place, name in entries(columns == nil and {} or plain(columns, "columns")) do
    if type(place) ~= "number" then fail("columns must be a list of names, but has the key %s", shown(place)) end
    if type(name) ~= "string" then expected("a column's name", "a string", name) end
    if all_fields[name] or Pool[name] or state.members[name] or name == "count" then
      fail("the name %s is taken", shown(name))
    end
    local column = {name = name}
    state.own[#state.own + 1], state.own_named[name] = column, column
    add_view(state, name, "number", column)
  end
  reserve_own(state, 64)
  follow_store(state, 0)
  local pool, meta = new_object(POOL, state, state.members, Pool)
  function meta.__len() return state.count end
  return leave(pool)
end

---Appends a row. Columns of your own that are not named start at 0.
---@param fields volley.Shape|table<string, number|string>
---@return number handle names the row for as long as it lives
function Pool:add(fields)
  local state = enter(self, POOL)
  if type(fields) ~= "table" or getmetatable(fields) ~= SHAPE then plain(fields, "fields") end
  local named = rawget(fields, "kind")
  local kind = named == nil and state.kind or kind_named(named)
  if state.kind and kind ~= state.kind then expected("kind", state.kind.name, named) end
  for name, value in entries(fields) do
    if state.own_named[name] then
      number(value, name)
    elseif optional_fields[name] and not state.stored[name] then
      fail("%s needs a pool with the option %s", shown(name), optional_fields[name])
    else
      check_field(kind, name)
    end
  end
  if kind.fields.atlas and (rawget(fields, "atlas") or state.atlas or true) ~= state.atlas then
    fail("an instance needs a pool whose option atlas is its atlas")
  end
  local shape, row = fill_slot(slot_a, fields, kind, state.atlas), state.count
  reserve_own(state, row + 1)
  for c = 1, #state.own do
    local column = state.own[c]
    column.data[row] = rawget(fields, column.name) or 0
  end
  state.count = 0
  local status = C.volley_store_add(state.pointer, shape, 0)
  follow_store(state, status == OK and row + 1 or row)
  must(status, "add")
  return leave(handle_at(state.handles, 2 * row))
end

-- Room in output for a bit for each row, in whole words of 64.
local function reserve_bits(state) return reserve(output, state.count / 8 + 8) end

-- Removes the rows whose bit in output is clear, from the highest down.
local function keep_marked(state)
  local count, kept = state.count, output.words
  for w = math.ceil(count / 32) - 1, 0, -1 do
    local gone = bit.bnot(kept[w])
    if gone ~= 0 then
      for row = math.min(32 * w + 32, count) - 1, 32 * w, -1 do
        if bit.band(bit.rshift(gone, row), 1) == 1 then remove_row(state, row) end
      end
    end
  end
end

---The last rows move into the gaps, so give a query's rows all at once.
---@param rows integer|volley.Rows a row, or a list in any order, which may repeat rows
function Pool:remove(rows)
  local state = enter(self, POOL)
  if type(rows) ~= "table" then
    remove_row(state, whole(rows, "row", 1, state.count) - 1)
  elseif #plain(rows, "rows") > 0 then
    local count = #rows
    reserve(input, 4 * count)
    put_rows(rows, "rows", count, state.count, 0, 1)
    ffi.fill(reserve_bits(state), state.count / 8 + 1, 0xff)
    for i = 0, count - 1 do
      local row = input.words[i]
      local w = bit.rshift(row, 5)
      output.words[w] = bit.band(output.words[w], bit.rol(-2, row)) % 2 ^ 32
    end
    keep_marked(state)
  end
  leave()
end

---Removes every row.
function Pool:clear()
  local state = enter(self, POOL)
  must(C.volley_store_resize(state.pointer, 0), "clear")
  set_count(state, 0)
  leave()
end

---@param handle number
---@return integer? row nil once the row is gone
function Pool:find(handle)
  local row = C.volley_store_find(enter(self, POOL).pointer, whole(handle, "handle", 0, 2 ^ 53))
  return leave(row ~= NO_ROW and row + 1 or nil)
end

local screen = volley.aabb(0, 0, 0, 0)

local function cull_by_shapes(state, box)
  state.unfiltered.count = state.count
  must(C.volley_overlap_bits(box, state.unfiltered, reserve_bits(state)), "cull")
  keep_marked(state)
end

-- The parts of chains and solids ignore a shape whose centre is behind them, even the screen.
local function cull_by_bounds(state, left, top, right, bottom)
  must(C.volley_bounds(state.batch, reserve(output, BOUNDS.bytes * state.count)), "cull")
  local box = output.floats
  for row = state.count - 1, 0, -1 do
    local min_x, min_y, max_x, max_y = box[4 * row], box[4 * row + 1], box[4 * row + 2], box[4 * row + 3]
    if min_x > max_x or min_x > right or min_y > bottom or max_x < left or max_y < top then
      remove_row(state, row)
    end
  end
end

---Removes, as Pool:remove does, the rows that are invalid or miss a rectangle, whatever their
---filter. In a pool with an atlas, a row stays if its bounds touch the rectangle.
---@param left number
---@param top number
---@param width number
---@param height number
---@return integer removed
function Pool:cull(left, top, width, height)
  local state = enter(self, POOL)
  local count = state.count
  if number(width, "width") < 0 then expected("width", "0 or more", width) end
  if number(height, "height") < 0 then expected("height", "0 or more", height) end
  screen.x, screen.y = number(left, "left") + width / 2, number(top, "top") + height / 2
  screen.half_width, screen.half_height = width / 2, height / 2
  local box = load_row(slot_a, screen, "the rectangle").shape
  if state.atlas then
    cull_by_bounds(state, left, top, left + width, top + height)
  else
    cull_by_shapes(state, box)
  end
  return leave(count - state.count)
end

---Row i becomes what row order[i] was.
---@param order volley.Rows each row once, as from Crowd:order
function Pool:reorder(order)
  local state = enter(self, POOL)
  local count = state.count
  if #plain(order, "order") ~= count then fail("order has %d rows, but the pool has %d", #order, count) end
  local rows, spare = reserve(input, 4 * count), reserve(output, 8 * count)
  put_rows(order, "order", count, count, 0, 1)
  local status = C.volley_store_reorder(state.pointer, rows, count)
  if status == constants.VOLLEY_BAD_ROW then fail("order lists a row twice") end
  must(status, "reorder")
  for c = 1, #state.own do
    local data = state.own[c].data
    C.volley_gather(spare, data, 8, rows, count)
    ffi.copy(data, spare, 8 * count)
  end
  leave()
end

---Makes this pool equal to another that was made with the same arguments, handles included.
---@param from volley.Pool
function Pool:copy(from)
  local state, source = enter(self, POOL), state_of(from, POOL, "from")
  local count, wanted = state.count, source.count
  local alike = state.kind == source.kind and state.atlas == source.atlas and #state.own == #source.own
  for c = 1, #state.own do alike = alike and source.own_named[state.own[c].name] end
  local status = constants.VOLLEY_BAD_ARGUMENT
  if alike then
    reserve_own(state, wanted)
    state.count = 0
    status = C.volley_store_copy(state.pointer, source.pointer)
    follow_store(state, status == OK and wanted or count)
  end
  if status == constants.VOLLEY_BAD_ARGUMENT then fail("from has another kind, atlas or set of columns") end
  must(status, "copy")
  for c = 1, state ~= source and #state.own or 0 do
    ffi.copy(state.own[c].data, source.own_named[state.own[c].name].data, 8 * wanted)
  end
  leave()
end

---A copy of one row.
---@param row integer
---@return volley.Shape
function Pool:row(row)
  local state = enter(self, POOL)
  whole(row, "row", 1, state.count)
  local kind = state.kind or kinds[self.kind[row]]
  local shape = {kind = kind.name, atlas = kind.fields.atlas and state.atlas or nil}
  for name in entries(state.stored) do
    if kind.fields[name] or optional_fields[name] then shape[name] = self[name][row] end
  end
  return leave(setmetatable(shape, Shape))
end

local one_row = ffi.new("uint32_t[1]")

---Finds the first invalid row. Such a row hits nothing.
---@return integer? row, string? reason
function Pool:check()
  local status = C.volley_check(enter(self, POOL).batch, one_row)
  if status == OK then return leave(nil) end
  return leave(one_row[0] + 1, ffi.string(C.volley_status_text(status)))
end

local function scan(list, shape, batch) return C.volley_overlap(shape, batch, list) end

-- Queries reach this by a tail call, which leaves their shape's table behind. They take varargs
-- only because the JIT never starts a trace at such a function, and a new trace would need the table.
local function rows_found(query, shape, source, out)
  split_trace()
  return leave(list_from(copy.row, collect(row_list, 0, "shape", query, shape, source), out))
end

local function pairs_found(query, a, b, flags, out)
  return leave(columns_from(PAIRS, collect(pair_list, 0, "pairs", query, a, b, flags), out))
end

---The rows that a shape hits, ascending.
---@param shape volley.Shape
---@param out volley.Rows?
---@return volley.Rows rows, integer count
function Pool:overlap(shape, out, ...) -- luacheck: no unused args
  local state = enter(self, POOL)
  return rows_found(scan, load_shape(slot_a, shape, "shape"), state.batch, out)
end

---The lowest row that a shape hits.
---@param shape volley.Shape
---@return integer? row
function Pool:overlap_first(shape)
  local state = enter(self, POOL)
  must(C.volley_overlap_first(load_shape(slot_a, shape, "shape"), state.batch, one_row), "shape")
  return leave(one_row[0] ~= NO_ROW and one_row[0] + 1 or nil)
end

local function scan_pairs(list, a, b) return C.volley_overlap_pairs(a, b, list) end

---Tries every row against every row of other, or with nil against each other.
---@param other volley.Pool?
---@param out volley.Pairs?
---@return volley.Pairs pairs, integer count
function Pool:pairs(other, out)
  local state = enter(self, POOL)
  return pairs_found(scan_pairs, state.batch, other ~= nil and state_of(other, POOL, "other").batch or nil, 0, out)
end

local function listed(call, fields)
  return function(self, other, list, out)
    local a = enter(self, POOL)
    local b = other == nil and a or rows_of(other, "other")
    local with_shape = b == slot_a
    local count = #(with_shape and plain(list, "rows") or plain(plain(list, "pairs").a, "pairs.a"))
    local rows = reserve(input, PAIRS.bytes * count)
    if with_shape then
      ffi.fill(rows, PAIRS.bytes * count)
      put_rows(list, "rows", count, a.count, 0, 2)
    else
      if #plain(list.b, "pairs.b") ~= count then fail("pairs.a and pairs.b differ in length") end
      put_rows(list.a, "pairs.a", count, a.count, 0, 2)
      put_rows(list.b, "pairs.b", count, b.count, 1, 2)
    end
    must(C[call](a.batch, b.batch, rows, count, reserve(output, fields.bytes * count)), "pairs")
    return leave(columns_from(fields, count, out))
  end
end

-- These take pairs of rows of this pool and of other, which is this pool again if nil. With a shape
-- as other, they take a list of this pool's rows. Normals of contacts point toward other.
---@alias volley.Other volley.Pool|volley.Shape|nil
---@alias volley.Listed volley.Pairs|volley.Rows
---@type fun(self: volley.Pool, other: volley.Other, list: volley.Listed, out: table?): volley.Separations, integer
Pool.separations = listed("volley_separations", SEPARATIONS)
---@type fun(self: volley.Pool, other: volley.Other, list: volley.Listed, out: table?): volley.Manifolds, integer
Pool.manifolds = listed("volley_manifolds", MANIFOLDS)
---@type fun(self: volley.Pool, other: volley.Other, list: volley.Listed, out: table?): volley.Found, integer
Pool.impacts = listed("volley_impacts", IMPACTS)

local function measured(call, fields)
  return function(self, out)
    local state = enter(self, POOL)
    must(C[call](state.batch, reserve(output, fields.bytes * state.count)), "pool")
    return leave(columns_from(fields, state.count, out))
  end
end
---@type fun(self: volley.Pool, out: volley.Bounds?): volley.Bounds, integer
Pool.bounds = measured("volley_bounds", BOUNDS)
---@type fun(self: volley.Pool, out: volley.Masses?): volley.Masses, integer
Pool.masses = measured("volley_masses", MASSES)

-- The options of a query, by their names. Those that C has as flags are true or false.
local function query_options(names)
  local known = {}
  for name in entries(set_of("bare_rows " .. names)) do
    known[name] = not (name:find("^skip_") or name == "bare_rows") or constants["VOLLEY_" .. name:upper()]
  end
  return known
end

---@class volley.Options
---@field bare_rows boolean? ignore the rows' margins and motion
---@field skip_receding boolean? casts: pass over rows that are touched but not approached
---@field skip_inside boolean? casts: pass over rows that are hit at time 0
---@field skip_own_row boolean? the _many calls: a query passes over the row with its number
---@field k integer? cast_many and nearest_many: results for each query; 1 if nil
---@field max_distance number? nearest_many
local CAST_OPTIONS = query_options "skip_receding skip_inside"

---The row that a moving shape touches first, or nil.
---@param shape volley.Shape
---@param options volley.Options?
---@return integer? row, number time, number x, number y, number normal_x, number normal_y
function Pool:cast(shape, options)
  local state, flags = enter(self, POOL), read_options(options, CAST_OPTIONS)
  must(C.volley_cast(load_shape(slot_a, shape, "shape"), state.batch, flags, impact), "shape")
  return found(impact, impact.time)
end

local function distance_limit(value)
  local limit = number(value, "max_distance", math.huge)
  if limit < 0 or limit ~= limit then expected("max_distance", "0 or more", value) end
  return limit
end

---The row that is nearest to a shape, or nil.
---@param shape volley.Shape
---@param max_distance number?
---@return integer? row, number distance, number x, number y, number normal_x, number normal_y
function Pool:nearest(shape, max_distance)
  local state, limit = enter(self, POOL), distance_limit(max_distance)
  must(C.volley_nearest(load_shape(slot_a, shape, "shape"), state.batch, limit, neighbor), "shape")
  return found(neighbor, neighbor.distance)
end

---- Atlases ----

---Geometries, which volley.instance and pools of instances place. Points are x, y, x, y ...
---@class volley.Atlas
local Atlas = {}

---@return volley.Atlas
function volley.atlas()
  enter()
  local state = own(C.volley_atlas_create(nil), C.volley_atlas_destroy)
  state.bytes = 0
  return leave((new_object(ATLAS, state, {}, Atlas)))
end

local function count_points(points, name)
  if #plain(points, name) % 2 ~= 0 then fail("%s must hold x, y pairs, but has %d numbers", name, #points) end
  return #points / 2
end

local function load_points(points)
  local count = count_points(points, "points")
  reserve(input, 8 * count)
  put_floats(points, "points", 2 * count, 0)
  return count, input.floats
end

local function added(state, status, subject, points)
  must(status, subject)
  state.bytes = state.bytes + 256 * points
  charge(state, state.bytes)
end

---@param shape volley.Shape any but an instance
---@return integer geometry
function Atlas:add(shape)
  local state = enter(self, ATLAS)
  added(state, C.volley_atlas_add(state.pointer, load_shape(slot_a, shape, "shape"), one_row), "shape", 1)
  return leave(one_row[0])
end

local function convex(call)
  return function(self, points, radius)
    local state = enter(self, ATLAS)
    local count, floats = load_points(points)
    added(state, C[call](state.pointer, count, floats, number(radius, "radius", 0), one_row), "points", count)
    return leave(one_row[0])
  end
end
---A convex outline, grown by radius.
---@type fun(self: volley.Atlas, points: number[], radius: number?): geometry: integer
Atlas.add_polygon = convex("volley_atlas_add_polygon")
---The convex hull of any points, grown by radius.
---@type fun(self: volley.Atlas, points: number[], radius: number?): geometry: integer
Atlas.add_hull = convex("volley_atlas_add_hull")

local CHAIN_OPTIONS = {closed = 1}

---A line of one-sided edges. Give each a row.
---@param points number[]
---@param options {closed: boolean?}?
---@return integer[] geometries, integer count
function Atlas:add_chain(points, options)
  local state, closing = enter(self, ATLAS), read_options(options, CHAIN_OPTIONS)
  local count, floats = load_points(points)
  added(state, C.volley_atlas_add_chain(state.pointer, count, floats, closing ~= 0, reserve(output, 4 * count)),
    "points", count)
  return leave(list_from(copy.whole, count - 1 + closing))
end

local SOLID_OPTIONS = {merge_rings = constants.VOLLEY_MERGE_RINGS, pieces_only = constants.VOLLEY_PIECES_ONLY}

---Any outline, with holes. Give each of its geometries a row.
---@param rings number[][]
---@param options {merge_rings: boolean?, pieces_only: boolean?}?
---@return integer[] geometries, integer count
function Atlas:add_solid(rings, options)
  local state, flags = enter(self, ATLAS), read_options(options, SOLID_OPTIONS)
  local ring_count, total, at = #plain(rings, "rings"), 0, 0
  local counts = ffi.new("size_t[?]", ring_count)
  for r = 1, ring_count do
    local points = count_points(rings[r], ("rings[%d]"):format(r))
    counts[r - 1], total = points, total + points
  end
  reserve(input, 8 * total)
  for r = 1, ring_count do
    local numbers = 2 * tonumber(counts[r - 1])
    put_floats(rings[r], ("rings[%d]"):format(r), numbers, at)
    at = at + numbers
  end
  local parts, part_count = ffi.new("const uint32_t *[1]"), ffi.new("size_t[1]")
  added(state, C.volley_atlas_add_solid(state.pointer, ring_count, counts, input.floats, flags, parts, part_count),
    "rings", total)
  local count = tonumber(part_count[0])
  ffi.copy(reserve(output, 4 * count), parts[0], 4 * count)
  return leave(list_from(copy.whole, count))
end

---A copy of a geometry, mirrored, stretched or sheared.
---@param geometry integer
---@param matrix number[] x, y goes to m[1] x + m[3] y + m[5], m[2] x + m[4] y + m[6]
---@return integer geometry
function Atlas:add_transformed(geometry, matrix)
  local state = enter(self, ATLAS)
  if #plain(matrix, "matrix") ~= 6 then fail("matrix must hold 6 numbers, not %d", #matrix) end
  reserve(input, 24)
  put_floats(matrix, "matrix", 6, 0)
  added(state, C.volley_atlas_add_transformed(state.pointer, word(geometry, "geometry"), input.floats, one_row),
    "geometry or matrix", 4)
  return leave(one_row[0])
end

---@param geometry integer
function Atlas:remove(geometry)
  must(C.volley_atlas_remove(enter(self, ATLAS).pointer, word(geometry, "geometry")), "geometry")
  leave()
end

---- Indexes ----

-- Rough sizes of what C keeps, for the collector.
local BYTES_A_ROW, BYTES_A_PAIR = 128, 64

---A copy of a pool's rows in a tree. It does not see later changes until it is built again.
---@class volley.Index
local Index = {}

---@param pool volley.Pool? built at once if given
---@return volley.Index
function volley.index(pool)
  enter()
  local index = leave((new_object(INDEX, own(C.volley_index_create(nil), C.volley_index_destroy), {}, Index)))
  if pool ~= nil then index:build(pool) end
  return index
end

---@param pool volley.Pool
function Index:build(pool)
  local state, rows = enter(self, INDEX), state_of(pool, POOL, "pool")
  if state.tracker then fail("only a tracker's update builds its index") end
  local status = C.volley_index_build(state.pointer, rows.batch, nil)
  state.atlas = rows.atlas
  must(status, "pool")
  charge(state, BYTES_A_ROW * rows.count)
  leave()
end

local function search(list, shape, index) return C.volley_index_overlap(index, shape, list) end
local function index_order(list, _, index) return C.volley_index_order(index, list) end
local function index_pairs(list, a, b) return C.volley_index_pairs(a, b, list) end
local function search_many(list, index, queries, flags)
  return C.volley_index_overlap_many(index, queries, 0, flags, list)
end

---The rows that a shape hits, in the index's order.
---@param shape volley.Shape
---@param out volley.Rows?
---@return volley.Rows rows, integer count
function Index:overlap(shape, out, ...) -- luacheck: no unused args
  local state = enter(self, INDEX)
  return rows_found(search, load_shape(slot_a, shape, "shape"), state.pointer, out)
end

---Every row, near ones together, for Pool:reorder.
---@param out volley.Rows?
---@return volley.Rows rows, integer count
function Index:order(out) return rows_found(index_order, nil, enter(self, INDEX).pointer, out) end

---The rows that hit rows of other, or with nil each other.
---@param other volley.Index?
---@param out volley.Pairs?
---@return volley.Pairs pairs, integer count
function Index:pairs(other, out)
  local state = enter(self, INDEX)
  return pairs_found(index_pairs, state.pointer, other ~= nil and state_of(other, INDEX, "other").pointer or nil, 0,
    out)
end

---As Pool:cast.
---@param shape volley.Shape
---@param options volley.Options?
---@return integer? row, number time, number x, number y, number normal_x, number normal_y
function Index:cast(shape, options)
  local state, flags = enter(self, INDEX), read_options(options, CAST_OPTIONS)
  must(C.volley_index_cast(state.pointer, load_row(slot_a, shape, "shape").batch, flags, impact), "shape")
  return found(impact, impact.time)
end

---As Pool:nearest.
---@param shape volley.Shape
---@param max_distance number?
---@return integer? row, number distance, number x, number y, number normal_x, number normal_y
function Index:nearest(shape, max_distance)
  local state, limit = enter(self, INDEX), distance_limit(max_distance)
  must(C.volley_index_nearest(state.pointer, load_shape(slot_a, shape, "shape"), limit, neighbor), "shape")
  return found(neighbor, neighbor.distance)
end

local OVERLAP_MANY_OPTIONS = query_options "skip_own_row"
local CAST_MANY_OPTIONS = query_options "skip_own_row skip_receding skip_inside k"
local NEAREST_MANY_OPTIONS = query_options "skip_own_row k max_distance"

local function results_a_query(settings) return whole(number(settings.k, "k", 1), "k", 1, 2 ^ 31 - 1) end

---In each pair, a is a query and b a row that it hits.
---@param queries volley.Pool|volley.Shape
---@param options volley.Options?
---@param out volley.Pairs?
---@return volley.Pairs pairs, integer count
function Index:overlap_many(queries, options, out)
  local state, flags = enter(self, INDEX), read_options(options, OVERLAP_MANY_OPTIONS)
  return pairs_found(search_many, state.pointer, rows_of(queries, "queries").batch, flags, out)
end

---The k earliest rows of query i are at (i - 1) * k + 1 to i * k.
---@param queries volley.Pool|volley.Shape
---@param options volley.Options?
---@param out volley.Found?
---@return volley.Found impacts, integer count
function Index:cast_many(queries, options, out)
  local state, flags, settings = enter(self, INDEX), read_options(options, CAST_MANY_OPTIONS)
  local rows, k = rows_of(queries, "queries"), results_a_query(settings)
  local memory = reserve(output, IMPACTS.bytes * rows.count * k)
  must(C.volley_index_cast_many(state.pointer, rows.batch, 0, flags, k, memory), "queries")
  return leave(columns_from(IMPACTS, rows.count * k, out))
end

---The k nearest rows of query i are at (i - 1) * k + 1 to i * k.
---@param queries volley.Pool|volley.Shape
---@param options volley.Options?
---@param out volley.Found?
---@return volley.Found neighbors, integer count
function Index:nearest_many(queries, options, out)
  local state, flags, settings = enter(self, INDEX), read_options(options, NEAREST_MANY_OPTIONS)
  local rows, k, limit = rows_of(queries, "queries"), results_a_query(settings), distance_limit(settings.max_distance)
  local memory = reserve(output, NEIGHBORS.bytes * rows.count * k)
  must(C.volley_index_nearest_many(state.pointer, rows.batch, 0, flags, k, limit, memory), "queries")
  return leave(columns_from(NEIGHBORS, rows.count * k, out))
end

---@class volley.Mover
---@field up_x number?
---@field up_y number? -1 in a side view with y down
---@field max_slope number? in degrees
---@field step number?
---@field snap number?
---@field bounce number?
---@field one_way integer?
---@field skip_own_row boolean?
---@field bare_rows boolean?
local MOVE_OPTIONS = query_options "skip_own_row up_x up_y max_slope step snap bounce one_way"
local mover = ffi.new("volley_mover")

---Takes each mover along its move_x, move_y through the rows, and says how far it gets.
---@param movers volley.Pool|volley.Shape a shape's results are at 1
---@param options volley.Mover?
---@param out volley.Moved?
---@return volley.Moved moved, integer count
function Index:move(movers, options, out)
  local state, flags, how = enter(self, INDEX), read_options(options, MOVE_OPTIONS)
  local rows = rows_of(movers, "movers")
  mover.up_x, mover.up_y = number(how.up_x, "up_x", 0), number(how.up_y, "up_y", 0)
  mover.max_slope, mover.bounce = number(how.max_slope, "max_slope", 0), number(how.bounce, "bounce", 0)
  mover.step, mover.snap = number(how.step, "step", 0), number(how.snap, "snap", 0)
  mover.one_way = word(how.one_way, "one_way", 0)
  local status = C.volley_index_move(state.pointer, rows.batch, 0, flags, mover,
    reserve(output, MOVED.bytes * rows.count))
  if status == constants.VOLLEY_BAD_NUMBER or status == constants.VOLLEY_BAD_SIZE then
    fail("up_x and up_y must be finite, step and snap 0 or more, max_slope in 0..90 and bounce in 0..1")
  end
  must(status, "movers")
  return leave(columns_from(MOVED, rows.count, out))
end

---- Trackers and crowds ----

-- Copies one of the lists that C keeps into output.
local function fetch(state, field, bytes)
  local memory = reserve(output, bytes)
  if bytes > 0 then ffi.copy(memory, state.pointer[field], bytes) end
end

local function fetch_columns(state, field, fields, count, out)
  fetch(state, field, fields.bytes * count)
  return columns_from(fields, count, out)
end

local function enter_with(self, class, option)
  local state = enter(self, class)
  if closed then fail("Lua is closing") end
  if option and not state.with[option] then fail("this needs %s with the option %s", class, option) end
  return state
end

-- A method that gives a list with an entry for each pair. C's field and its option share a name.
local function list_of_pairs(class, name, fields)
  return function(self, out)
    local state = enter_with(self, class, name)
    return leave(fetch_columns(state, name, fields, state.pair_count[0], out))
  end
end

local function updated(state, rows, status)
  state.atlas, state.count = rows.atlas, status == OK and rows.count or 0
  must(status, "pool")
  charge(state, BYTES_A_ROW * rows.count + BYTES_A_PAIR * state.pair_count[0])
  leave()
end

---Follows the pairs of one pool from step to step.
---@class volley.Tracker
---@field index volley.Index of the rows at the last update, unless the option index is false
local Tracker = {}

local TRACKER_OPTIONS = {manifolds = constants.VOLLEY_WITH_MANIFOLDS, index = 0}

---@param options {manifolds: boolean?, index: boolean?}?
---@return volley.Tracker
function volley.tracker(options)
  enter()
  local with, settings = read_options(options, TRACKER_OPTIONS)
  if settings.index == false then with = with + constants.VOLLEY_WITHOUT_INDEX end
  local state, members = own(C.volley_tracker_create(with, nil), C.volley_tracker_destroy), {}
  state.with = {manifolds = settings.manifolds}
  state.pair_count = size_field(state.pointer, "volley_tracker", "count")
  state.ended_count = size_field(state.pointer, "volley_tracker", "ended_count")
  if state.pointer.index ~= nil then
    members.index = new_object(INDEX, {pointer = state.pointer.index, tracker = state}, {}, Index)
  end
  return leave((new_object(TRACKER, state, members, Tracker)))
end

---@param pool volley.Pool
function Tracker:update(pool)
  local state, rows = enter(self, TRACKER), state_of(pool, POOL, "pool")
  updated(state, rows, C.volley_tracker_update(state.pointer, rows.batch, nil))
end

---The pairs that hit, with the column previous.
---@param out volley.Pairs?
---@return volley.Pairs pairs, integer count
function Tracker:pairs(out)
  local state = enter_with(self, TRACKER)
  -- previous comes first, while out.count still says how far its holes may reach.
  out = fetch_columns(state, "previous", PREVIOUS, state.pair_count[0], out)
  return leave(fetch_columns(state, "pairs", PAIRS, state.pair_count[0], out))
end

---One for each pair.
---@type fun(self: volley.Tracker, out: volley.Manifolds?): volley.Manifolds, integer
Tracker.manifolds = list_of_pairs(TRACKER, "manifolds", MANIFOLDS)

---The pairs that are gone, by their rows one update ago and by their handles.
---@param out volley.Pairs?
---@return volley.Pairs pairs, integer count
function Tracker:ended(out)
  local state = enter_with(self, TRACKER)
  out = fetch_columns(state, "ended", PAIRS, state.ended_count[0], out)
  return leave(fetch_columns(state, "ended_handles", HANDLES, state.ended_count[0], out))
end

---Finds who touches whom, afresh at every update.
---@class volley.Crowd
local Crowd = {}

local CROWD_OPTIONS = {pairs = constants.VOLLEY_WITH_PAIRS, separations = constants.VOLLEY_WITH_SEPARATIONS,
  neighbors = constants.VOLLEY_WITH_NEIGHBORS, period_x = true, period_y = true}

local function period(value, name)
  value = number(value, name, 0)
  if value < 0 or value > 2 ^ 30 or value ~= value then expected(name, "in 0..2^30", value) end
  return value
end

---It finds pairs, unless only neighbors are asked for. A period above 0 wraps that axis.
---@param options {pairs: boolean?, separations: boolean?, neighbors: boolean?, period_x: number?, period_y: number?}?
---@return volley.Crowd
function volley.crowd(options)
  enter()
  local with, settings = read_options(options, CROWD_OPTIONS)
  local state = own(C.volley_crowd_create(with ~= 0 and with or CROWD_OPTIONS.pairs,
    period(settings.period_x, "period_x"), period(settings.period_y, "period_y"), nil), C.volley_crowd_destroy)
  state.with = {pairs = with ~= CROWD_OPTIONS.neighbors, separations = settings.separations,
    neighbors = settings.neighbors}
  state.pair_count = size_field(state.pointer, "volley_crowd", "count")
  return leave((new_object(CROWD, state, {}, Crowd)))
end

---@param pool volley.Pool
function Crowd:update(pool)
  local state, rows = enter(self, CROWD), state_of(pool, POOL, "pool")
  local status = C.volley_crowd_update(state.pointer, rows.batch, nil)
  if status == constants.VOLLEY_BAD_SIZE then
    state.count = 0
    fail("a row is wider than half of period_x or period_y")
  end
  updated(state, rows, status)
end

---@type fun(self: volley.Crowd, out: volley.Pairs?): volley.Pairs, integer
Crowd.pairs = list_of_pairs(CROWD, "pairs", PAIRS)

---One for each pair.
---@type fun(self: volley.Crowd, out: volley.Separations?): volley.Separations, integer
Crowd.separations = list_of_pairs(CROWD, "separations", SEPARATIONS)

---@param out volley.Neighbors?
---@return volley.Neighbors neighbors, integer count of the pool's rows
function Crowd:neighbors(out)
  local state = enter_with(self, CROWD, "neighbors")
  out = fetch_columns(state, "spans", SPANS, state.count, out)
  local first, last = out.first, out.last
  for i = 1, state.count do last[i] = first[i] + last[i] - 1 end
  fetch(state, "neighbors", 8 * state.pair_count[0])
  out.rows = list_from(copy.row, 2 * state.pair_count[0], out.rows)
  return leave(out, state.count)
end

---Every row, near ones together, for Pool:reorder.
---@param out volley.Rows?
---@return volley.Rows rows, integer count
function Crowd:order(out)
  local state = enter_with(self, CROWD)
  fetch(state, "order", 4 * state.count)
  return leave(list_from(copy.row, state.count, out))
end

---- The rest ----

---The library's version, as "major.minor.patch".
---@type string
volley.version = ffi.string(C.volley_version())

---The instructions in use, such as "avx2".
---@return string
function volley.backend() return ffi.string(C.volley_backend()) end

---Those that this CPU runs, best first.
---@return string[]
function volley.backends()
  local names = {}
  while C.volley_backend_name(#names) ~= nil do names[#names + 1] = ffi.string(C.volley_backend_name(#names)) end
  return names
end

---Switches the whole process. The results stay the same.
---@param name string
function volley.use_backend(name)
  if type(name) ~= "string" then expected("name", "a string", name) end
  must(C.volley_use_backend(name), shown(name))
end

return volley
