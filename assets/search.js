// Typing in the search box, and moving through its completions.
(() => {
  const app = window.lexidrift;
  const list = () => document.getElementById("suggestions");

  app.closeSuggestions = () => {
    list().hidden = true;
    list().querySelector(".active")?.classList.remove("active");
  };

  app.showWords = (words) => {
    if (list().hidden) app.setProps("search", { value: words.join(", ") });
  };

  function move(step) {
    const options = [...list().querySelectorAll("button")];
    const now = options.findIndex((option) => option.classList.contains("active"));
    const next = now < 0 && step < 0 ? options.length - 1 : (now + step + options.length) % options.length;
    options.forEach((option, place) => option.classList.toggle("active", place === next));
  }

  document.addEventListener("input", ({ target }) => {
    if (target.id !== "search") return;
    app.closeSuggestions();
    list().hidden = false;
    app.setProps("typed", { data: target.value });
  });

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "search" || event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      move(event.key === "ArrowDown" ? 1 : -1);
    } else if (event.key === "Enter") {
      const active = list().querySelector(".active");
      if (active) active.click();
      else if (event.target.value.trim()) app.actions.change({ word: [event.target.value] });
    } else if (event.key === "Escape") {
      app.closeSuggestions();
    }
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target.id === "search") target.select();
  });

  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (list() && !target.closest(".search-box")) app.closeSuggestions();
    });
  }
})();
