// Light and dark. The system's choice holds until the reader makes one.
(() => {
  const app = window.lexidrift;
  const system = matchMedia("(prefers-color-scheme: dark)");

  function apply() {
    document.documentElement.dataset.theme = localStorage.getItem("theme") ?? (system.matches ? "dark" : "light");
    app.themeEdges();
  }

  app.themeEdges = () => window.cy?.edges().toggleClass("dark", document.documentElement.dataset.theme === "dark");

  app.actions.switchTheme = () => {
    localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    apply();
  };

  system.addEventListener("change", apply);
  apply();
})();
