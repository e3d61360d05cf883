-- Usage: love tests/export/scene HITBOXES.lua <objects.txt
--
-- Prints what make.mjs expects. Whether two shapes overlap is for love.physics to say.

-- Box2D gives each polygon a skin of 0.01 units, so a pixel is many units.
local zoom = 1000

local function hex(text)
  return (text:gsub(".", function(c) return ("%02x"):format(c:byte()) end))
end

local function hitboxes_at(form, ticks)
  local clip = form.clips[form.clip_for.idle]
  while clip do
    for _, frame in ipairs(clip.frames) do
      if ticks < frame.ticks then return frame.hitboxes end
      ticks = ticks - frame.ticks
    end
    if not clip.loop and not clip.next then return clip.frames[#clip.frames].hitboxes end
    clip = clip.loop and clip or form.clips[clip.next]
  end
  return form.hitboxes
end

local function shapes_of(hitbox)
  local function circle(at)
    return love.physics.newCircleShape(at[1] * zoom, at[2] * zoom, hitbox.radius * zoom)
  end
  local function box(x, y, width, height, angle)
    return love.physics.newRectangleShape(x * zoom, y * zoom, width * zoom, height * zoom, angle)
  end

  if hitbox.shape == "circle" then return {circle(hitbox.center)} end
  if hitbox.shape == "box" then
    local at, size = hitbox.center, hitbox.size
    return {box(at[1], at[2], size[1], size[2], math.rad(hitbox.angle))}
  end
  if hitbox.shape == "capsule" then
    local a, b = hitbox.points[1], hitbox.points[2]
    local dx, dy = b[1] - a[1], b[2] - a[2]
    return {circle(a), circle(b), box(a[1] + dx / 2, a[2] + dy / 2, math.sqrt(dx * dx + dy * dy),
                                      2 * hitbox.radius, math.atan2(dy, dx))}
  end

  local shapes = {}
  for i, part in ipairs(hitbox.convex_parts) do
    local numbers = {}
    for j, point in ipairs(part) do
      numbers[2 * j - 1], numbers[2 * j] = point[1] * zoom, point[2] * zoom
    end
    shapes[i] = love.physics.newPolygonShape(numbers)
  end
  return shapes
end

local function place(world, object, tick)
  local form = object.form
  local turn = math.rad(form.spin * tick)
  if form.face and (object.vx ~= 0 or object.vy ~= 0) then
    turn = turn + math.atan2(object.vx, -object.vy) - math.rad(form.front)
  end

  for _, hitbox in ipairs(hitboxes_at(form, tick)) do
    local body = love.physics.newBody(world, (object.x + object.vx * tick) * zoom,
                                      (object.y + object.vy * tick) * zoom, "dynamic")
    body:setAngle(hitbox.upright and 0 or turn)
    for _, shape in ipairs(shapes_of(hitbox)) do
      local fixture = love.physics.newFixture(body, shape, 0)
      fixture:setSensor(true)
      fixture:setUserData({id = object.id, category = hitbox.category})
    end
  end
end

local function has(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
end

local function print_overlaps(level, objects, tick)
  local function report(who, other)
    for index, row in ipairs(level.collisions) do
      if who.id ~= other.id and row.who == who.category and has(row.hits, other.category) then
        print(("%d %d %s %s"):format(tick, index - 1, who.id, other.id))
      end
    end
  end

  local world = love.physics.newWorld(0, 0, false)
  world:setCallbacks(function(a, b)
    report(a:getUserData(), b:getUserData())
    report(b:getUserData(), a:getUserData())
  end)
  for _, object in ipairs(objects) do place(world, object, tick) end
  world:update(1 / level.ticks_per_second)
  world:destroy()
end

local function print_names(form)
  local function of_hitboxes(hitboxes)
    for _, hitbox in ipairs(hitboxes) do print("name " .. hex(hitbox.name)) end
  end
  of_hitboxes(form.hitboxes)
  for name, clip in pairs(form.clips) do
    print("name " .. hex(name))
    for _, frame in ipairs(clip.frames) do of_hitboxes(frame.hitboxes) end
  end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function love.run()
  love.physics.setMeter(1)
  local level = dofile(love.arg.parseGameArguments(arg)[1])

  local types = {}
  for name, form in pairs(level.types) do
    types[hex(name)] = form
    print("name " .. hex(name))
    print_names(form)
  end
  for _, name in ipairs(level.categories) do print("name " .. hex(name)) end

  local ticks = tonumber(io.read())
  local objects = {}
  for line in io.lines() do
    local id, name, x, y, vx, vy = line:match("(%S+) (%S+) (%S+) (%S+) (%S+) (%S+)")
    local form = types[name]
    for _, variant in ipairs(types[name].variants) do
      if has(variant.objects, id) then form = variant end
    end
    table.insert(objects, {id = id, form = form, x = tonumber(x), y = tonumber(y),
                           vx = tonumber(vx), vy = tonumber(vy)})
  end

  for tick = 1, ticks do print_overlaps(level, objects, tick) end
  return function() return 0 end
end
