export const pages = { ledger: { show: () => ({ title: "Mine", panels: [] }) } };
