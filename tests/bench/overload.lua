-- Spread transfers, with a pause before each request, so that many connections offer a chosen rate.
-- Arguments: the pause in milliseconds, the server key, and the path of transfers.lua.
local pause

function setup(thread)
  only_thread = thread
  thread:set("number", 1)
end

function init(args)
  pause = tonumber(args[1])
  dofile(args[3])
  init({"spread", args[2]})
end

function delay()
  return math.random(0, 2 * pause)
end

-- wrk looks for these before `init` has loaded the real ones.
function request() end
function response() end

function done(summary, latency)
  local total = only_thread:get("accepted")
  print(string.format('{"per_second":%.1f,"refused":%d,"p50_ms":%.2f,"p99_ms":%.2f}', total / summary.duration * 1e6,
    summary.requests - total, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
