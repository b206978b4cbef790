/** All that the services know of one player. */

import { grant } from "../actions/money.js";
import { setFrozen } from "../actions/restrictions.js";
import { to } from "../address.js";
import { get } from "../api.js";
import { detailsOf, panelsFor } from "../extensions.js";
import { answerPanels } from "../parts/answers.js";
import { instancesPanel } from "../parts/instances.js";
import { historyPanel, walletPanel } from "../parts/wallet.js";
import { plainSystems } from "../systems.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/format.js";
import { guildLink, itemLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { actions, badge, button, chips, facts, muted } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function playerPage(visit) {
  const { id, query } = visit;
  const account = `player:${id}`;
  const beside = panelsFor("playerAside", visit);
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
      instancesPanel(account),
      historyPanel({}, account, query),
      panelsFor("player", visit),
      plainSystems().map((system) => answerPanels(system, id)),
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
        ...detailsOf("player", player),
        Communities: listed(player.communities.map((community) => badge(community))),
        Tags: listed(player.tags.map((tag) => badge(tag))),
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
