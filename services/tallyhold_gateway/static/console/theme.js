/** Light or dark: the system's choice, until the operator makes their own. */

const STORED = "tallyhold-console-theme";

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(STORED) ?? "";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (document.documentElement.dataset.theme || system) === "dark" ? "light" : "dark";
  localStorage.setItem(STORED, other === system ? "" : other);
  applyTheme();
}
