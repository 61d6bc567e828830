-- The commands of redis.py, which describes the keys. ARGV names one, then gives its arguments.
-- Each entry or card comes with the milliseconds that it has left, so the two machines' clocks need not agree.

local EXPIRY, CARD_EXPIRY = 'wenzhen:expiry', 'wenzhen:card-expiry'
local CARD_PLACES, SEQUENCE = 'wenzhen:card-places', 'wenzhen:sequence'
local PLACE_PREFIX_LENGTH = 17 -- one digit of urgency and sixteen of age come before the id

local function interview_key(id) return 'wenzhen:interview:' .. id end
local function places_key(clinic) return 'wenzhen:places:' .. clinic end
local function card_key(key) return 'wenzhen:card:' .. key end
local function index_key(name) return 'wenzhen:index:' .. name end

local function header_of(stored) return cjson.decode(string.sub(stored, 1, string.find(stored, '\n', 1, true))) end
local function id_in(place) return string.sub(place, PLACE_PREFIX_LENGTH + 1) end
local function whole(number) return string.format('%.0f', number) end -- tostring keeps only 14 digits

local function now_microseconds()
  local time = redis.call('TIME')
  return time[1] * 1e6 + time[2]
end

-- Walks a sorted set in batches until `limit` live members are found. Expired ones stay in it until swept.
local function collect(key, from, to, limit, pick)
  local found, offset = {}, 0
  limit = tonumber(limit)
  repeat
    local members = redis.call('ZRANGE', key, from, to, 'BYLEX', 'LIMIT', offset, limit - #found)
    offset = offset + #members
    for _, member in ipairs(members) do found[#found + 1] = pick(member) end
  until #members == 0 or #found == limit
  return found
end

-- Cards. They come last among a command's arguments.

local function up_to_date(cards)
  for _, stored in ipairs(cards) do
    local card = header_of(stored)
    if card.version > 0 then
      local current = redis.call('GET', card_key(card.key))
      if (current and header_of(current).version or 0) ~= card.version - 1 then return false end
    end
  end
  return true
end

local function erase_card(key)
  for name, place in pairs(cjson.decode(redis.call('HGET', CARD_PLACES, key) or '{}')) do
    redis.call('ZREM', index_key(name), place .. ' ' .. key)
  end
  redis.call('HDEL', CARD_PLACES, key)
  redis.call('ZREM', CARD_EXPIRY, key)
  redis.call('DEL', card_key(key))
end

local function next_place()
  local sequence = math.max((redis.call('GET', SEQUENCE) or 0) + 1, now_microseconds())
  redis.call('SET', SEQUENCE, whole(sequence))
  return string.format('%017.0f', sequence)
end

local function keep_card(card, stored, places)
  redis.call('SET', card_key(card.key), stored)
  if card.lifetime then
    redis.call('PEXPIRE', card_key(card.key), whole(card.lifetime))
    redis.call('ZADD', CARD_EXPIRY, whole(now_microseconds() + card.lifetime * 1000), card.key)
  end
  for name, place in pairs(places) do
    if place == 'next' then places[name] = next_place() end
    redis.call('ZADD', index_key(name), 0, places[name] .. ' ' .. card.key)
  end
  redis.call('HSET', CARD_PLACES, card.key, cjson.encode(places))
end

local function file(cards)
  for _, stored in ipairs(cards) do
    local card = header_of(stored)
    local line_end = string.find(stored, '\n', 1, true)
    local places_end = string.find(stored, '\n', line_end + 1, true)
    erase_card(card.key)
    if card.lifetime ~= 0 then
      local places = cjson.decode(string.sub(stored, line_end + 1, places_end))
      keep_card(card, string.sub(stored, 1, line_end) .. string.sub(stored, places_end + 1), places)
    end
  end
end

local function read_card(key)
  local stored = redis.call('GET', card_key(key))
  return stored and { stored, redis.call('HGET', CARD_PLACES, key) } or nil
end

-- Entries

local function unlist(clinic, place)
  redis.call('ZREM', places_key(clinic), place)
  redis.call('ZREM', EXPIRY, place .. ' ' .. clinic)
end

local function forget(clinic, place)
  unlist(clinic, place)
  redis.call('ZREM', 'wenzhen:emergencies:' .. clinic, id_in(place)) -- of format 1
end

local function keep(stored, entry, before)
  local lifetime = math.max(entry.lifetime, 1)
  redis.call('SET', interview_key(entry.id), stored, 'PX', whole(lifetime))
  local unchanged = before and before.place == entry.place and before.expires == entry.expires
  if entry.place == '' or unchanged then return end
  if before then unlist(before.clinic, before.place) end
  redis.call('ZADD', places_key(entry.clinic), 0, entry.place)
  redis.call('ZADD', EXPIRY, whole(now_microseconds() + lifetime * 1000), entry.place .. ' ' .. entry.clinic)
end

local commands = {}

function commands.create(stored, request, ...)
  local entry = header_of(stored)
  local request_key = 'wenzhen:request:' .. entry.clinic .. ':' .. request
  local id = request ~= '' and redis.call('GET', request_key)
  local earlier = id and redis.call('GET', interview_key(id))
  if earlier then return earlier end
  if not up_to_date({ ... }) then return 0 end
  keep(stored, entry, nil)
  if request ~= '' then redis.call('SET', request_key, entry.id, 'PX', whole(math.max(entry.lifetime, 1))) end
  file({ ... })
  return 1
end

function commands.replace(stored, ...)
  local entry = header_of(stored)
  local current = redis.call('GET', interview_key(entry.id))
  local before = current and header_of(current)
  if not before or before.revision ~= entry.revision - 1 or not up_to_date({ ... }) then return 0 end
  keep(stored, entry, before)
  file({ ... })
  return 1
end

function commands.replace_each(...)
  local replaced = {}
  for place, stored in ipairs({ ... }) do replaced[place] = commands.replace(stored) end
  return replaced
end

function commands.delete(id, ...)
  if not up_to_date({ ... }) then return 0 end
  local current = redis.call('GETDEL', interview_key(id))
  local entry = current and header_of(current)
  if entry and entry.place ~= '' then forget(entry.clinic, entry.place) end
  file({ ... })
  return 1
end

function commands.page(clinic, after, limit)
  return collect(places_key(clinic), '(' .. after, '+', limit, function(place)
    return redis.call('GET', interview_key(id_in(place))) or nil
  end)
end

-- It begins by erasing, so a full store still takes it: an alert matters more than the limit on memory.
function commands.write(...)
  if not up_to_date({ ... }) then return 0 end
  file({ ... })
  return 1
end

commands.card = read_card

function commands.scan(name, after, before, limit)
  -- A member is a place, a space and a key, and '!' is the character after the space.
  return collect(index_key(name), '[' .. after .. '!', '(' .. before, limit, function(member)
    return read_card(string.match(member, '^%S* (.*)$'))
  end)
end

function commands.sweep(limit)
  local now = whole(now_microseconds() - 1000) -- keys expire by the millisecond
  local entries = redis.call('ZRANGE', EXPIRY, '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)
  for _, member in ipairs(entries) do
    local place, clinic = string.match(member, '^(%S+) (.*)$')
    forget(clinic, place)
  end
  local cards = redis.call('ZRANGE', CARD_EXPIRY, '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)
  for _, key in ipairs(cards) do erase_card(key) end
  return math.max(#entries, #cards)
end

return commands[ARGV[1]](unpack(ARGV, 2))
