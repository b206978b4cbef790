/** All that the services know of one player. */

import { grant, refund } from "../actions/money.js";
import { setFrozen } from "../actions/restrictions.js";
import { to } from "../address.js";
import { find, get } from "../api.js";
import { isOn } from "../game.js";
import { LOT_COLUMNS, statusBadge, takeDownButton } from "../parts/listings.js";
import { MISSION_COLUMNS } from "../parts/missions.js";
import { historyPanel, walletPanel } from "../parts/wallet.js";
import { amounts, figure } from "../ui/amounts.js";
import { h } from "../ui/dom.js";
import { count, exactTime, number, sentence, signed, sum } from "../ui/format.js";
import { guildLink, itemLink, link, referenceLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { listPanel } from "../ui/table.js";
import { actions, badge, button, chips, empty, facts, muted, when } from "../ui/widgets.js";
import { CASH } from "./city.js";

/** @param {import("../routes.js").Visit} visit */
export function playerPage({ id, query }) {
  const account = `player:${id}`;
  const beside = [isOn("rewards") && rewardsPanel(id), isOn("city") && cityPanel(id)].filter(Boolean);
  const span = beside.length ? 4 : 6;
  return {
    title: id,
    name: get(`/v1/players/${id}`).then((player) => player.name),
    tools: [
      h("a.button", { href: to(`gains/${id}`) }, "Trace gains"),
      button("Grant", () => grant(id), "primary"),
    ],
    panels: [
      profilePanel(id, span),
      walletPanel({ title: "Wallet", span }, account, query, id),
      beside.length > 0 && h("div.stack.span-4", beside),
      historyPanel({}, account, query),
      isOn("shop") && tradesPanel(id),
      isOn("auction") && listingsPanel(id),
      isOn("kingdom") && missionsPanel(id),
    ],
  };
}

function profilePanel(id, span) {
  const load = async () => {
    const player = await get(`/v1/players/${id}`);
    return { player, guild: player.guild && (await get(`/v1/guilds/${player.guild}`)) };
  };
  return panel({ title: "Profile", span }, load, ({ player, guild }) => {
    const listed = (items) => items.length > 0 && chips(items);
    const standing = player.frozen ? badge("frozen", "bad") : badge("active", "good");
    return [
      facts({
        Name: player.name ?? muted("None given"),
        Standing: chips([standing, player.vip && badge("VIP", "warn"), player.guest && badge("guest")]),
        Guild: guild ? [guildLink(guild.id, guild.name), muted(`, ${player.role}`)] : muted("None"),
        Era: isOn("league") && sentence(player.era),
        Communities: listed(player.communities.map((community) => badge(community))),
        Wears: listed(Object.values(player.equipment).map((worn) => itemLink(worn.item))),
        Boosts: listed(player.boosts.map((boost) => itemLink(boost.item))),
        Modifiers: listed(
          Object.entries(player.modifiers).map(([effect, by]) => badge(`${effect} ${signed(by)}`)),
        ),
      }),
      actions(
        button(
          player.frozen ? "Unfreeze" : "Freeze",
          () => setFrozen(id, !player.frozen),
          !player.frozen && "danger",
        ),
      ),
    ];
  });
}

function rewardsPanel(player) {
  const claims = ({ id, name }) => link(to("ledger", { reason: id, account: `player:${player}` }), name);
  const columns = {
    Reward: (reward) => h("span.text.brief", claims(reward)),
    "#Streak": (reward) => (reward.daily ? count(reward.streak, "day") : muted("–")),
    "Next claim": (reward) => (reward.next_at ? when(reward.next_at) : badge("ready", "good")),
  };
  const none = () => empty("No rewards", "Add one to rewards.toml.");
  return listPanel({ title: "Rewards" }, { path: "/v1/rewards", query: { limit: 4 }, player, columns, none });
}

function cityPanel(id) {
  return panel(
    { title: "City" },
    () => find("/v1/city", {}, id),
    (business) => {
      if (!business) return empty("No city", "This player has not started one.");
      const districts = business.cities.flatMap((city) => city.districts);
      return facts({
        "Owner level": business.owner_level,
        Earned: figure(business.earned_total, CASH),
        Uncollected: figure(business.uncollected, CASH),
        "Cash an hour": figure(business.cash_per_hour, CASH),
        Staff: business.staff.length,
        Buildings: sum(districts.map((district) => district.buildings.length)),
        Permits: business.permits.length > 0 && chips(business.permits.map((permit) => badge(permit))),
      });
    },
  );
}

function tradesPanel(player) {
  const line = ({ quantity, item }) => h("span", muted(`${number(quantity)} × `), itemLink(item));
  const summary = (trade) =>
    facts({ Time: exactTime(trade.at), Items: chips(trade.lines.map(line)), Total: amounts(trade.total) });
  const columns = {
    "~Time": (trade) => when(trade.at),
    "~Trade": (trade) => referenceLink(trade.id),
    Kind: (trade) => sentence(trade.kind),
    Items: (trade) => chips(trade.lines.map(line)),
    "#Total": (trade) => amounts(trade.total),
    "!Actions": (trade) =>
      trade.refunded_at
        ? badge("refunded")
        : button("Refund", () => refund(trade.kind, trade.id, summary(trade)), "small"),
  };
  const none = () => empty("No purchases or sales");
  return listPanel(
    { title: "Shop" },
    { path: "/v1/shop/history", query: { limit: 5 }, player, columns, none },
  );
}

function listingsPanel(player) {
  const status = (listing) => (listing.kind === "purchase" ? badge("bought", "good") : statusBadge(listing));
  const columns = { ...LOT_COLUMNS, Status: status, "!Actions": takeDownButton };
  const list = {
    path: "/v1/auction/history",
    query: { limit: 5 },
    player,
    columns,
    none: () => empty("No listings"),
  };
  return listPanel({ title: "Listings", span: isOn("kingdom") ? 7 : 12 }, list);
}

function missionsPanel(player) {
  const list = {
    path: "/v1/kingdom/missions",
    query: { limit: 5 },
    player,
    columns: MISSION_COLUMNS,
    none: () => empty("No missions"),
  };
  return listPanel({ title: "Missions", span: isOn("auction") ? 5 : 12 }, list);
}
