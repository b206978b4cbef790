/** A list of the auction house's listings. */

import { takeDown } from "../actions/restrictions.js";
import { figure } from "../ui/amounts.js";
import { number } from "../ui/format.js";
import { itemLink, listingLink, playerLink } from "../ui/links.js";
import { listPanel } from "../ui/table.js";
import { badge, button, empty, muted, when } from "../ui/widgets.js";

const TONES = { open: "info", sold: "good" };

export function statusBadge(listing) {
  return badge(listing.status, TONES[listing.status]);
}

export const LOT_COLUMNS = {
  Lot: (listing) => [muted(`${number(listing.quantity)} × `), itemLink(listing.item, listing.name)],
  "~Listing": (listing) => listingLink(listing.id),
  "#Price": (listing) => {
    const price = listing.sold_for ?? listing.total_price ?? listing.top_bid ?? listing.starting_bid;
    return [figure(price, listing.currency), " ", muted(listing.currency)];
  },
};

export function takeDownButton(listing) {
  return listing.status === "open" && button("Take down", () => takeDown(listing), "small");
}

/** @param {import("../api.js").Query} query */
export function openListingsPanel(frame, query) {
  const columns = {
    ...LOT_COLUMNS,
    "#~Each": (listing) => figure(listing.unit_price, listing.currency),
    "#~Top bid": (listing) => figure(listing.top_bid, listing.currency),
    "~Seller": (listing) => playerLink(listing.seller),
    "~Ends": (listing) => when(listing.expires_at),
    "!Actions": takeDownButton,
  };
  const none = () => empty("No open listings", "Lots that players put up for sale will be listed here.");
  return listPanel(
    { title: "Open listings", ...frame },
    { path: "/v1/auction/listings", query, columns, none },
  );
}
