/** What the auction house adds to the console. */

import { listingPage } from "./listing.js";
import { listingLink, listingsPanel } from "./listings.js";
import { marketPanels } from "./market.js";
import { itemPanels } from "./prices.js";

export const title = "Auction house";
export const order = 20;

export const pages = { "listings/:id": { section: "market", show: listingPage } };

export const panels = {
  market: ({ query }) => marketPanels(query),
  item: ({ id, query }) => itemPanels(id, query.currency),
  player: ({ id }) => listingsPanel(id),
};

export const details = { item: (item) => ({ Tradable: item.tradable ? "Yes" : "No" }) };

export const audit = { TakeDownListing: (entry) => listingLink(entry.details.id) };

export function ownTransfer({ reference }) {
  return { reference: reference && listingLink(reference) };
}
