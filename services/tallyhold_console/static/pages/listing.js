/** One listing of the auction house, open or closed. */

import { takeDown } from "../actions/restrictions.js";
import { get } from "../api.js";
import { statusBadge } from "../parts/listings.js";
import { transfersPanel } from "../parts/transfers.js";
import { amount } from "../ui/amounts.js";
import { exactTime, number } from "../ui/format.js";
import { itemLink, playerLink } from "../ui/links.js";
import { panel } from "../ui/panel.js";
import { actions, button, facts } from "../ui/widgets.js";

/** @param {import("../routes.js").Visit} visit */
export function listingPage({ id }) {
  return {
    title: `Listing ${id}`,
    panels: [
      panel({ title: "Details" }, () => get(`/v1/auction/listings/${id}`), details),
      transfersPanel({}, { reference: id }),
    ],
  };
}

function details(listing) {
  const price = (units) => units !== null && amount(units, listing.currency);
  return [
    facts({
      Lot: [`${number(listing.quantity)} × `, itemLink(listing.item, listing.name)],
      Status: statusBadge(listing),
      Seller: playerLink(listing.seller),
      Price: price(listing.total_price),
      "Starting bid": price(listing.starting_bid),
      "Top bid": listing.top_bidder && [price(listing.top_bid), " by ", playerLink(listing.top_bidder)],
      "Sold for": listing.buyer && [price(listing.sold_for), " to ", playerLink(listing.buyer)],
      Commission: price(listing.tax) || `${listing.tax_percent}%`,
      Listed: exactTime(listing.created_at),
      [listing.closed_at ? "Closed" : "Ends"]: exactTime(listing.closed_at ?? listing.expires_at),
    }),
    listing.status === "open" && actions(button("Take down", () => takeDown(listing), "danger")),
  ];
}
