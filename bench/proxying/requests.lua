-- For wrk, with one thread. Each prompt joins a line of one file to a line of another, and no pair
-- comes twice. There is no `response`: reading each would slow the fastest proxy most.

local heads, tails, sent, opening = {}, {}, 0, ""

function init(args)
  for line in io.lines(args[1]) do heads[#heads + 1] = line end
  for line in io.lines(args[2]) do tails[#tails + 1] = line end
  sent = tonumber(args[3])
  opening = "POST /v1/chat/completions HTTP/1.1\r\nhost: " .. wrk.host .. ":" .. wrk.port
    .. "\r\nauthorization: Bearer " .. args[4]
    .. "\r\ncontent-type: application/json\r\ncontent-length: "
end

function request()
  local head = sent % #heads
  local tail = (math.floor(sent / #heads) + head) % #tails
  sent = sent + 1
  local body = heads[head + 1] .. tails[tail + 1]
  return opening .. #body .. "\r\n\r\n" .. body
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status
  print(string.format("%d %d %d %d", summary.requests, failed, summary.duration, latency:percentile(50)))
end
