// The sliders and menus: what a hand does to them, and what they show of the view.
(() => {
  const app = window.lexidrift;
  const shown = {}; // What each control was last seen or set to show.

  function veilHistogram(threshold) {
    const veil = document.getElementById("histogram-veil");
    veil.style.width = `${Math.min(100, (100 * threshold) / veil.dataset.most)}%`;
  }

  function moved(name, value) {
    if (value === shown[name]) return;
    shown[name] = value;
    if (name === "min_ppmi") veilHistogram(value);
    app.actions.change({ [name]: value });
  }

  app.showControls = (scene) => {
    for (const [name, value] of Object.entries(scene.settings)) {
      if (value !== null && value !== shown[name] && document.querySelector(`.control-${name}`)) {
        shown[name] = value;
        app.setProps(name, { value });
      }
    }
    veilHistogram(scene.settings.min_ppmi);
    app.showPeriods(scene);
  };

  app.menuChanged = () => {
    for (const { prop_id: property, value } of window.dash_clientside.callback_context.triggered) {
      moved(property.split(".")[0], value);
    }
  };

  // Sliders are watched directly: by way of a Dash callback, each move would start a frame later.
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const slider = target.closest(".control .dash-slider-container:focus-within");
      if (slider) moved(slider.id, Number(target.getAttribute("aria-valuenow")));
    }
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });

  // Dash gives its sliders and menus no way to be named for a screen reader.
  const UNNAMED = ':is([role="slider"], .dash-range-slider-input, .dash-dropdown, #gold input):not([aria-label])';
  new MutationObserver(() => {
    for (const control of document.querySelectorAll(UNNAMED)) {
      const label = control.closest(".control")?.querySelector("legend, label");
      control.setAttribute("aria-label", label?.firstChild.textContent ?? "Cut-off");
    }
    // It also hides a menu's tab stop from them, and calls plain checkboxes a list box.
    for (const stop of document.querySelectorAll('.dash-dropdown-focus-target[tabindex="0"]')) {
      stop.tabIndex = -1;
      stop.parentElement.querySelector(".dash-dropdown").tabIndex = 0;
    }
    for (const each of document.querySelectorAll(".dash-checklist[role], .dash-checklist [role]")) {
      each.removeAttribute("role");
      each.removeAttribute("aria-selected");
    }
  }).observe(document.body, { subtree: true, childList: true });
})();
