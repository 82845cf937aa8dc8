-- Sends the requests of a file in turn, and prints the totals as JSON.
-- Requests are separated by NUL. Each gets fresh digits in place of the marker, if it has one.
local MARKER = "@@@@@@@@@@@@@@@@"
local requests, follow_ups, sent = {}, {}, 0

function init(args)
  math.randomseed(tonumber(args[2]))
  for text in io.open(args[1]):read("*a"):gmatch("%Z+") do
    local at = text:find(MARKER, 1, true)
    requests[#requests + 1] = at and { text:sub(1, at - 1), text:sub(at + #MARKER) } or { text }
  end
  -- A request to send for each answer, with the answer's first id in place of the marker.
  if args[3] then
    function response(_, _, body)
      local id = body:match('^{"decision".-"id":"(.-)"')
      if id then follow_ups[#follow_ups + 1] = args[3]:gsub(MARKER, id) end
    end
  end
end

function request()
  if #follow_ups > 0 then return table.remove(follow_ups) end
  sent = sent + 1
  local parts = requests[sent % #requests + 1]
  if not parts[2] then return parts[1] end
  return parts[1] .. string.format("%08x%08x", math.random(2 ^ 30), sent) .. parts[2]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"answers":%d,"seconds":%f,"refused":%d,"lost":%d,"p50":%f,"p99":%f}',
    summary.requests, summary.duration / 1e6, errors.status,
    errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
