-- Readers take turns to ask for a page of 500 lines of their history.
-- Arguments: how many readers there are, and the server key.
local only_thread, sent, readers, headers = nil, 0
accepted = 0

function setup(thread)
  only_thread = thread
end

function init(args)
  readers = tonumber(args[1])
  headers = {Authorization = "Bearer " .. args[2]}
end

function request()
  sent = sent + 1
  headers["Tallyhold-Player"] = "reader" .. sent % readers
  return wrk.format("GET", "/v1/me/wallet/history?limit=500", headers)
end

function response(status)
  if status < 300 then accepted = accepted + 1 end
end

function done(summary, latency)
  local total = only_thread:get("accepted")
  print(string.format('{"per_second":%.1f,"refused":%d,"p50_ms":%.2f,"p99_ms":%.2f}', total / summary.duration * 1e6,
    summary.requests - total, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
