// The Corpora view: the shelf's buttons, uploads, and the choices of a draft.
(() => {
  const app = window.lexidrift;
  const AT_ONCE = 4;
  const TYPING_MS = 500;

  // Kept for this tab, so that a reload finds its draft, its choices and its build again.
  const remembered = () => JSON.parse(sessionStorage.getItem("draft"));
  const remember = (draft) => sessionStorage.setItem("draft", JSON.stringify(draft));
  let choices = null;
  let defaults = null;
  let typing = null;
  let uploading = null;

  const setChoices = (values) => Object.entries(values).forEach(([choice, value]) => app.setProps({ choice }, { value }));

  function draftRequest() {
    const { name, ...others } = choices;
    return remembered() && { draft: remembered().key, choices: others, name, build: false };
  }

  app.refreshLibrary = () => {
    if (app.tab !== "corpora") return;
    app.send("shelf-request", {});
    if (choices) app.send("draft-request", draftRequest());
  };

  app.panels.push(app.refreshLibrary);

  app.actions.shelf = (wanted) => {
    const entry = document.getElementById("shelf-entry")?.value;
    const isOpen = document.querySelector(`#shelf .open-now a[href="/corpus/${wanted.key}/"]`);
    if (isOpen && /^(set-|really)/.test(wanted.do)) app.libraryChanged = true;
    app.send("shelf-request", { ...wanted, entry, at: Date.now() });
  };

  app.shelfDrawn = () => {
    // The corpus that this page was serving has been deleted.
    if (app.libraryChanged && !document.querySelector("#shelf .open-now")) location.href = "/?tab=corpora";
  };

  app.choicesChanged = (values) => {
    const { inputs_list: inputs, triggered } = window.dash_clientside.callback_context;
    const now = Object.fromEntries(inputs[0].map(({ id }, place) => [id.choice, values[place] ?? null]));
    if (!defaults) {
      defaults = now;
      choices = remembered()?.choices ?? now;
      // A menu drops a value that is not among its options, and the real ones come with the preview.
      for (const choice of ["text_column", "periods"].filter((name) => choices[name])) {
        app.setProps({ choice }, { options: [choices[choice]] });
      }
      if (remembered()) setChoices(choices);
    } else {
      choices = now;
      if (remembered()) remember({ ...remembered(), choices });
    }
    clearTimeout(typing);
    typing = setTimeout(app.refreshLibrary, /name|stop_list/.test(triggered[0]?.prop_id) ? TYPING_MS : 0);
  };

  app.actions.build = () => {
    clearTimeout(typing);
    app.setProps("draft-request", { data: { ...draftRequest(), build: true, go: Date.now() } });
  };

  app.actions.discardDraft = () => {
    uploading?.abort();
    if (remembered()) fetch(`/uploads/${remembered().key}`, { method: "DELETE" });
    remember(null);
    setChoices((choices = defaults));
    status();
    app.refreshLibrary();
  };

  const status = (...content) => document.getElementById("upload-status").replaceChildren(...content);

  function put(key, [name, file], signal, onProgress) {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("PUT", `/uploads/${key}?${new URLSearchParams({ name })}`);
      request.upload.onprogress = ({ loaded }) => onProgress(loaded);
      request.onload = () => (request.status < 300 ? resolve() : reject(new Error(request.responseText)));
      request.onerror = () => reject(new Error(`${name} could not be sent. Check the file and the free disk space.`));
      request.onabort = () => reject(new Error("Cancelled."));
      signal.addEventListener("abort", () => request.abort());
      if (signal.aborted) reject(new Error("Cancelled."));
      else request.send(file);
    });
  }

  // `files` are pairs of a path, as dropped, and a File.
  async function upload(files) {
    if (!files.length || uploading) return;
    const total = files.reduce((sum, [, file]) => sum + file.size, 0);
    const most = Number(document.getElementById("drop").dataset.most);
    const problem = (text) => status(app.element("p", { className: "note" }, text));
    if (total > most) return problem(`That is over ${most / 1e9} GB, the most for an upload. Pack it as a zip archive.`);
    const bar = app.element("progress", { max: total || 1, value: 0, title: "Upload" });
    status(bar, app.actionButton("discardDraft", null, { className: "quiet" }, "Cancel"));
    const controller = (uploading = new AbortController());
    let key;
    try {
      key = (await (await fetch("/uploads", { method: "POST" })).json()).draft;
      const waiting = [...files];
      const worker = async () => {
        while (waiting.length) {
          let counted = 0;
          await put(key, waiting.pop(), controller.signal, (loaded) => {
            bar.value += loaded - counted;
            counted = loaded;
          });
        }
      };
      await Promise.all(Array.from({ length: AT_ONCE }, worker));
      remember({ key, choices });
      status();
      app.refreshLibrary();
    } catch (error) {
      controller.abort();
      if (key) fetch(`/uploads/${key}`, { method: "DELETE" });
      problem(error.message);
    } finally {
      uploading = null;
    }
  }

  app.actions.pickFiles = (what) => {
    const input = app.element("input", { type: "file", multiple: true, webkitdirectory: what !== "files" });
    input.onchange = () => upload([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
    input.click();
  };

  async function filesUnder(entry) {
    if (entry.isFile) return [[entry.fullPath, await new Promise((resolve, reject) => entry.file(resolve, reject))]];
    const reader = entry.createReader();
    const found = [];
    // A folder gives its entries a hundred at a time.
    for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
      found.push(await Promise.all(batch.map(filesUnder)));
    }
    return found.flat(2);
  }

  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, async (event) => {
      const zone = document.getElementById("drop");
      if (!zone?.offsetParent) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type !== "drop") return;
      const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? filesUnder(entry) : [[item.getAsFile().name, item.getAsFile()]];
      });
      upload((await Promise.all(dropped)).flat());
    });
  }
})();
