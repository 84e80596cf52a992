// The notes above the graph and the legend below it.
(() => {
  const app = window.lexidrift;
  const { actionButton, element } = app;

  app.showNotes = (notes) => {
    const fix = ({ label, changes }) => actionButton("change", changes, { dir: "auto" }, label);
    const note = ({ text, fixes }) => element("p", { className: "note" }, text, ...fixes.map(fix));
    const shown = document.getElementById("notes");
    if (notes.length || shown.firstChild) shown.replaceChildren(...notes.map(note));
  };

  app.showLegend = (communities) => {
    const entry = ({ name, colour, size }) => {
      const title = "Show only this community";
      const button = actionButton("filter", { colour }, { title }, element("bdi", {}, name), element("small", {}, size));
      button.style.setProperty("--swatch", colour);
      return button;
    };
    document.getElementById("legend").replaceChildren(...communities.map(entry));
  };
})();
