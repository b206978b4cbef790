"""Writes the dashboards. Run it after any change here; `make check-deploy` fails while they are stale."""

import itertools
from pathlib import Path

from grafana_foundation_sdk.builders import common, dashboard, prometheus, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.dashboard import (
    DashboardCursorSync,
    DataSourceRef,
    VariableOption,
    VariableRefresh,
)

FOLDER = Path(__file__).with_name("dashboards")
SOURCE = DataSourceRef(type_val="prometheus", uid="prometheus")

REQUESTS = "http_server_request_duration_seconds"
CALLS = "tallyhold_call_duration_seconds"
CURRENCY = '{currency="$currency"}'


def rate(counter: str, by: str = "") -> str:
    return f"sum by ({by}) (rate({counter}[$__rate_interval]))"


def quantile(share: float, histogram: str, by: str = "") -> str:
    return f"histogram_quantile({share}, {rate(f'{histogram}_bucket', f'{by}, le' if by else 'le')})"


def mean(histogram: str, by: str) -> str:
    return f"{rate(f'{histogram}_sum', by)} / {rate(f'{histogram}_count', by)}"


def by_service(gauge: str) -> str:
    """Just after a handover, two processes report the same log."""
    return f"sum by (service) (max by (service, stream) ({gauge}))"


def hourly(total: str, by: str = "currency") -> str:
    return f"3600 * max by ({by}) (deriv({total}{CURRENCY}[$__rate_interval]))"


def graph(title: str, unit: str, queries: dict[str, str]) -> timeseries.Panel:
    """`queries` are by their legends."""
    panel = timeseries.Panel().title(title).unit(unit).datasource(SOURCE).span(8).height(8).fill_opacity(10)
    for letter, (legend, query) in zip("ABCDEF", queries.items(), strict=False):
        panel.with_target(prometheus.Dataquery().expr(query).legend_format(legend).ref_id(letter))
    return panel.legend(common.VizLegendOptions().show_legend(True))


SYSTEM = {
    "Requests": [
        graph(
            "Requests by status",
            "reqps",
            {
                "{{http_response_status_code}}": rate(f"{REQUESTS}_count", "http_response_status_code"),
                "shed": rate("tallyhold_requests_shed_total"),
            },
        ),
        graph("Latency", "s", {"median": quantile(0.5, REQUESTS), "99%": quantile(0.99, REQUESTS)}),
        graph(
            "Slowest routes, 99th percentile",
            "s",
            {"{{http_route}}": f"topk(8, {quantile(0.99, REQUESTS, 'http_route')} > 0)"},
        ),
    ],
    "Services": [
        graph("Calls", "ops", {"{{service}}": rate(f"{CALLS}_count", "service")}),
        graph(
            "Errors",
            "ops",
            {
                "{{service}}": rate(f'{CALLS}_count{{verdict=~"failed|unavailable"}}', "service"),
                "HTTP {{http_route}}": rate(
                    f'{REQUESTS}_count{{http_response_status_code=~"5.."}}', "http_route"
                ),
            },
        ),
        graph("Calls, 99th percentile", "s", {"{{service}}": quantile(0.99, CALLS, "service")}),
    ],
    "Writers": [
        graph("Events logged", "ops", {"{{service}}": rate("tallyhold_commit_size_sum", "service")}),
        graph("Events in a commit", "short", {"{{service}}": mean("tallyhold_commit_size", "service")}),
        graph("Calls in a message", "short", {"{{service}}": mean("tallyhold_message_size", "service")}),
        graph(
            "Commits, 99th percentile",
            "s",
            {"{{service}}": quantile(0.99, "tallyhold_commit_duration_seconds", "service")},
        ),
        graph("Commands not yet answered", "short", {"{{service}}": by_service("tallyhold_jobs_open")}),
        graph(
            "Logs with a writer, and restarts",
            "short",
            {
                "logs": "count(max by (stream) (tallyhold_log_position))",
                "restarts": "sum(increase(tallyhold_writer_starts_total[$__rate_interval]))",
            },
        ),
    ],
    "Falling behind": [
        graph(
            "Follower lag, in events",
            "short",
            {"{{service}} of {{source}}": "max by (service, source) (tallyhold_follower_lag)"},
        ),
        graph(
            "Projection lag, in events",
            "short",
            {"{{projection}} of {{service}}": "max by (service, projection) (tallyhold_projection_lag)"},
        ),
        graph(
            "Events not yet published", "short", {"{{service}}": by_service("tallyhold_events_unpublished")}
        ),
        graph(
            "Oldest payment's wait for the ledger",
            "s",
            {"{{service}}": "max by (service) (tallyhold_payments_wait_seconds)"},
        ),
        graph(
            "Timers' lateness, 99th percentile",
            "s",
            {"{{service}}": quantile(0.99, "tallyhold_timer_lateness_seconds", "service")},
        ),
        graph("Tick lag, each second", "s", {"{{stream}}": "max by (stream) (tallyhold_tick_lag_seconds)"}),
        graph("Missions running", "short", {"{{stream}}": "max by (stream) (tallyhold_missions_running)"}),
    ],
}

ECONOMY = {
    "$currency": [
        graph(
            "Supply", "short", {"{{currency}}": f"max by (currency) (tallyhold_currency_supply{CURRENCY})"}
        ),
        graph(
            "Issued and sunk, an hour",
            "short",
            {"issued": hourly("tallyhold_currency_issued"), "sunk": hourly("tallyhold_currency_sunk")},
        ),
        graph(
            "Share of all issued that has been sunk",
            "percentunit",
            {"sunk": f"max(tallyhold_currency_sunk{CURRENCY}) / max(tallyhold_currency_issued{CURRENCY})"},
        ),
        graph(
            "Sources, an hour", "short", {"{{reason}}": f"{hourly('tallyhold_reason_issued', 'reason')} > 0"}
        ),
        graph("Sinks, an hour", "short", {"{{reason}}": f"{hourly('tallyhold_reason_sunk', 'reason')} > 0"}),
        graph(
            "All that each reason has added",
            "short",
            {"{{reason}}": f"max by (reason) (tallyhold_reason_issued{CURRENCY} - tallyhold_reason_sunk)"},
        ),
    ],
    "The whole world": [
        graph(
            "Every currency's supply",
            "short",
            {"{{currency}}": "max by (currency) (tallyhold_currency_supply)"},
        ),
        graph(
            "Trade",
            "ops",
            {
                "transfers": rate('tallyhold_commit_size_sum{service="ledger"}'),
                "{{call}}": rate(
                    f'{CALLS}_count{{call=~"BuyItems|SellItems|CreateListing|BuyListing|PlaceBid",verdict="done"}}',
                    "call",
                ),
            },
        ),
        graph(
            "Payments",
            "short",
            {
                "waiting for the ledger": "sum(max by (stream) (tallyhold_payments_open))",
                "refused and still owed": "sum(max by (stream) (tallyhold_payments_owed))",
            },
        ),
    ],
}


def board(name: str, rows: dict[str, list[timeseries.Panel]]) -> dashboard.Dashboard:
    built = dashboard.Dashboard(f"Tallyhold: {name}").uid(f"tallyhold-{name}").tags(["tallyhold"])
    built.time("now-3h", "now").refresh("30s").tooltip(DashboardCursorSync.CROSSHAIR)
    ids = itertools.count(1)
    for title, panels in rows.items():
        built.with_row(dashboard.Row(title).id(next(ids)))
        for panel in panels:
            built.with_panel(panel.id(next(ids)))
    return built


def dashboards() -> dict[Path, str]:
    currency = (
        dashboard.QueryVariable("currency")
        .label("Currency")
        .datasource(SOURCE)
        .query("label_values(tallyhold_currency_supply, currency)")
        .current(VariableOption(text="coins", value="coins"))
        .refresh(VariableRefresh.ON_DASHBOARD_LOAD)
    )
    boards = {"system": board("system", SYSTEM), "economy": board("economy", ECONOMY).with_variable(currency)}
    encode = JSONEncoder(sort_keys=True, indent=2).encode
    return {FOLDER / f"{name}.json": encode(each.build()) + "\n" for name, each in boards.items()}


if __name__ == "__main__":
    for path, text in dashboards().items():
        path.write_text(text)
