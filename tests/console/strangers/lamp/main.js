import { card, get, h, link, number, panel, stats, to } from "tallyhold/console";

const brightness = (tips) => stats(["Brightness", h("span.glow", number(tips.total))]);

export const pages = {
  lamp: {
    show: () => ({
      title: "Lamp",
      tools: link(to("wicks/7"), "Wick"),
      panels: panel({ title: "Light" }, () => get("/v1/tips"), brightness),
    }),
  },
  "wicks/:id": { section: "lamp", show: ({ id }) => ({ title: `Wick ${id}`, panels: [] }) },
};
export const panels = { player: ({ id }) => card({ title: "Lit by" }, id) };
export const details = { player: (player) => ({ Halo: `over ${player.id}` }) };
