/** One currency: how much there is, where it comes from and goes, and who has it. */

import { clawBack } from "../actions/clawback.js";
import { changed, to } from "../address.js";
import { get } from "../api.js";
import { capsPanel } from "../parts/caps.js";
import { flowsPanel, reasonsPanel, supplyPanel } from "../parts/flows.js";
import { loadFlows, periodTabs } from "../parts/period.js";
import { surgeNotice } from "../parts/surge.js";
import { chart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { count, number, percent, sentence, short, signed, sum } from "../ui/format.js";
import { accountLink, actorLink, link, playerLink, reasonLink, referenceLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { listPanel, table } from "../ui/table.js";
import { badge, button, empty, meter, muted, notice, stats, tabs, when } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function economyPage({ query }) {
  const asset = query.asset ?? "coins";
  const path = `/v1/assets/${encodeURIComponent(asset)}`;
  const flows = () => loadFlows(asset);
  return {
    title: "Economy",
    tools: [currencyTabs(asset), periodTabs(), button("Claw back", () => clawBack({ asset }), "primary")],
    panels: [
      latestAlert(flows),
      panel({ bare: true }, flows, (loaded) => [surgeNotice(loaded), headline(loaded)]),
      flowsPanel({ title: "Sources and sinks", span: 8 }, flows),
      reasonsPanel({ span: 4 }, flows),
      supplyPanel({ span: 6 }, flows),
      wealthPanel(asset, path),
      gainersPanel(asset, path, flows),
      richestPanel(path),
      alertsPanel(),
      capsPanel({ span: 6 }),
      clawbacksPanel(),
    ],
  };
}

function currencyTabs(asset) {
  const load = () => get("/v1/assets", { limit: 20 }).catch(() => ({ items: [] }));
  const currencies = async () =>
    (await load()).items.filter((each) => each.currency).map((each) => each.asset);
  return panel({ bare: true }, currencies, (ids) =>
    tabs("asset", Object.fromEntries([...ids, asset].map((id) => [id, id])), asset),
  );
}

function headline({ asset, opening, buckets, totals }) {
  const supply = buckets.at(-1).supply;
  const [entered, left] = ["entered", "left"].map((side) => sum(totals.map((flow) => flow[side])));
  const reasons = (side) => count(totals.filter((flow) => flow[side]).length, "reason");
  const isComparable = supply < 10 * opening;
  const growth = `${isComparable ? `${percent(supply - opening, opening)}, ` : ""}from ${number(opening)}`;
  return stats(
    ["Supply", number(supply), `${asset} in the game`],
    ["Change", signed(supply - opening), growth],
    ["Sources", number(entered), `entered, for ${reasons("entered")}`],
    ["Sinks", number(left), entered ? `${percent(left, entered)} of what entered` : "left the game"],
  );
}

function wealthPanel(asset, path) {
  const frame = { title: "Spread of wealth", hint: "Players, by what their wallets hold.", span: 6 };
  return panel(
    frame,
    () => get(`${path}/wealth`),
    async ({ bands, holders, top_ten: topTen, supply }, width) => {
      if (!holders) return empty(`No player holds ${asset}`, "Wallets are counted here as they fill.");
      const columns = bands.map(({ least, most }) => ({
        title: `From ${number(least)} to ${number(most)}`,
        label: `${short(least)}+`,
        address: to("players", { asset, least, most }),
      }));
      const series = [{ name: "Players", values: bands.map((band) => band.players), color: 0 }];
      return [
        await chart({ kind: "bars", name: "Spread of wealth", width, height: 192, columns, series }),
        h(
          "p.caption",
          `${count(holders, "holder")}. The ten richest have ${percent(topTen, supply)} of the supply.`,
        ),
      ];
    },
  );
}

function gainersPanel(asset, path, flows) {
  const load = async () => {
    const { since } = await flows();
    return { ...(await get(`${path}/gainers`, { since, limit: 50 })), since };
  };
  const frame = {
    title: "Top gainers",
    hint: "What each received in this period, before spending.",
    span: 8,
  };
  return panel(frame, load, ({ items, since, margin }) => {
    if (!items.length) return empty("Nobody gained any", "Choose a longer period.");
    const mainReason = ({ player, reasons, gained }) => {
      const [reason, amount] = Object.entries(reasons).sort((a, b) => b[1] - a[1])[0];
      const filters = { asset, since, account: `player:${player}` };
      return h("span.keyed", reasonLink(reason, filters), muted(percent(amount, gained)));
    };
    const columns = {
      Player: (gainer) => playerLink(gainer.player),
      Gained: (gainer) => meter(gainer.gained, items[0].gained, number(gainer.gained)),
      "~Mostly from": mainReason,
      "!Actions": (gainer) =>
        h("a.button.small", { href: to(`gains/${gainer.player}`, { asset, since }) }, "Trace"),
    };
    return [
      table(items, columns, 8),
      margin > 0 && h("p.caption", `Each can be short by up to ${number(margin)}.`),
    ];
  });
}

function richestPanel(path) {
  const columns = { Player: (rank) => playerLink(rank.player), "#Balance": (rank) => number(rank.balance) };
  const none = () => empty("No wallets yet");
  const frame = { title: "Richest", hint: "At this moment.", span: 4 };
  return listPanel(frame, { path: `${path}/top`, query: { limit: 8 }, columns, none });
}

/** An alert of the last two columns of the chart is too fresh to wait at the foot of the page. */
function latestAlert(flows) {
  const load = async () => {
    const [{ items }, { buckets }] = await Promise.all([get("/v1/alerts", { limit: 5 }), flows()]);
    return items.find((alert) => Date.parse(alert.at) >= Date.parse(buckets.at(-2).since)) ?? null;
  };
  const show = (alert) => alert && notice("bad", [h("b", `${sentence(alert.type)}. `), alert.detail]);
  return h(
    "div.seldom",
    panel({ bare: true }, () => load().catch(() => null), show),
  );
}

function alertsPanel() {
  const subject = ({ detail, figures: { account, asset } }) =>
    h("span.text", detail, account && h("span.keyed", accountLink(account), link(changed({ asset }), asset)));
  const columns = {
    Time: (alert) => when(alert.at),
    Alert: subject,
    "~Raised by": (alert) => actorLink(alert.actor),
  };
  const none = () => empty("No alerts", "One is raised when a source reaches its cap, or a clock jumps.");
  return listPanel({ title: "Alerts", span: 6 }, { path: "/v1/alerts", query: { limit: 5 }, columns, none });
}

function clawbacksPanel() {
  const columns = {
    "~Time": (each) => when(each.at),
    "~Clawback": (each) => referenceLink(each.id),
    Reason: ({ reason, asset, since, until, finished }) => [
      reasonLink(reason, { asset, since, until }),
      !finished && badge("running", "info"),
    ],
    "#~Players": (each) => number(each.players),
    "#Recovered": (each) => [number(each.recovered), " ", muted(each.asset)],
    "#Shortfall": (each) => number(each.shortfall),
    "~By": (each) => actorLink(each.author),
    "~Note": (each) => h("span.text", each.note),
  };
  const none = () =>
    empty("No clawbacks", "A clawback takes back what an exploit gave, and shows a preview first.");
  return listPanel({ title: "Clawbacks" }, { path: "/v1/clawbacks", query: { limit: 5 }, columns, none });
}
