/** What the shop adds to the console. */

import { referenceLink } from "tallyhold/console";
import { itemPanel, shopPanels } from "./market.js";
import { tradesPanel } from "./trades.js";

export { ownTransfer } from "./trades.js";

export const order = 10;

export const panels = {
  market: ({ query }) => shopPanels(query),
  item: ({ id }) => itemPanel(id),
  player: ({ id }) => tradesPanel(id),
};

const tradeLink = ({ details }) => referenceLink(details.id);

export const audit = { RefundPurchase: tradeLink, RefundSale: tradeLink };
