// Downloads. The server makes each file but the charts, and a PNG is painted here from its SVG.
(() => {
  const app = window.lexidrift;
  const PRINT_PIXELS = 3000; // 25 cm at 300 dots an inch.

  app.page = () => ({
    query: `${app.query}`,
    frame: app.frame(),
    memory: app.memory(null),
    scoring: app.scoringRequest(),
    names: app.senseNames(),
  });

  app.download = (blob, name) => {
    const link = app.element("a", { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };

  async function painted(svg) {
    const image = app.element("img", { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
    await image.decode();
    const canvas = new OffscreenCanvas(PRINT_PIXELS, Math.round((PRINT_PIXELS * image.height) / image.width));
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return canvas.convertToBlob();
  }

  app.actions.export = async ({ what, format }, button) => {
    button.closest("details")?.removeAttribute("open");
    const slow = setTimeout(() => app.say("Preparing the file…"), 500);
    const ask = (format) => app.post("export", { ...app.page(), what, format });
    const figure = async () => (what === "graph" ? ask("svg") : app.chartFigure((await ask("command")).source));
    const asked = ["svg", "png"].includes(format) ? figure() : ask(format);
    const made = await asked.finally(() => clearTimeout(slow));
    if (format === "command") {
      const box = app.element("textarea", { value: made.command, readOnly: true, rows: 4, ariaLabel: "The command" });
      const copy = () => (box.select(), document.execCommand("copy")); // The clipboard API needs HTTPS.
      return app.dialog("The command that makes this again", [box], "Copy", copy);
    }
    const subject = what === "scores" ? "changes" : `${app.settled.words.join("-")}-${what}`;
    app.download(format === "png" ? await painted(made) : made, `${subject.replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_")}.${format}`);
  };
})();
