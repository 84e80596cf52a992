// Light and dark. The system's choice holds until the reader makes one.
import { actions } from "./dom.mjs";

const system = matchMedia("(prefers-color-scheme: dark)");
export const isDark = () => document.documentElement.dataset.theme === "dark";

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
  window.cy?.edges().toggleClass("dark", isDark());
}

export function startTheme() {
  actions.switchTheme = () => {
    localStorage.setItem("theme", isDark() ? "light" : "dark");
    apply();
  };
  system.addEventListener("change", apply);
  apply();
}
