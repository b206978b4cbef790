-- One of 10,000 players buys one unit of the same item, each purchase under a new key.
-- Arguments: the item, or else the path of an exchange to make, and the server key.
local threads, sent, run, headers, path, body = {}, 0
accepted = 0

function setup(thread)
  table.insert(threads, thread)
  thread:set("number", #threads)
end

function init(args)
  run = "purchase" .. os.time() .. "-" .. number
  headers = {["Content-Type"] = "application/json", Authorization = "Bearer " .. args[2]}
  path, body = "/v1/shop/purchases", string.format('{"lines":[{"item":"%s","quantity":1}]}', args[1])
  if args[1]:sub(1, 1) == "/" then path, body = args[1], "{}" end
end

function request()
  sent = sent + 1
  headers["Idempotency-Key"] = run .. "-" .. sent
  headers["Tallyhold-Player"] = "p" .. math.random(0, 9999)
  return wrk.format("POST", path, headers, body)
end

function response(status)
  if status < 300 then accepted = accepted + 1 end
end

function done(summary, latency)
  local total = 0
  for _, thread in ipairs(threads) do total = total + thread:get("accepted") end
  print(string.format('{"per_second":%.1f,"refused":%d,"p50_ms":%.2f,"p99_ms":%.2f}', total / summary.duration * 1e6,
    summary.requests - total, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
