/** What exchanges add to the console. */

import { referenceLink } from "tallyhold/console";
import { exchangePage, exchangesPage } from "./pages.js";
import { receiptsPanel } from "./receipts.js";

export { ownTransfer } from "./receipts.js";

export const order = 15;

export const pages = {
  exchanges: { show: exchangesPage, icon: "M4 8h15l-4-4M20 16H5l4 4" },
  "exchanges/:id": { show: exchangePage, section: "exchanges" },
};

export const panels = { player: ({ id }) => receiptsPanel(id) };

export const audit = { RefundExchange: ({ details }) => referenceLink(details.id) };
