// Dash loads these files in alphabetical order. Each adds its part to one shared object.
// `panels` run whenever the view has changed, and `drawn` when the server has filled the panel of that name.
window.lexidrift = { actions: {}, panels: [], drawn: {} };
window.dash_clientside = Object.assign(window.dash_clientside || {}, { lexidrift: window.lexidrift });

window.lexidrift.setProps = (id, props) => window.dash_clientside.set_props(id, props);

// Text always goes in as text, never as markup.
window.lexidrift.element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

window.lexidrift.actionButton = (action, argument, properties, ...children) => {
  const button = window.lexidrift.element("button", { type: "button", ...properties }, ...children);
  Object.assign(button.dataset, { action, argument: JSON.stringify(argument) });
  return button;
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) window.lexidrift.actions[button.dataset.action](JSON.parse(button.dataset.argument), button);
});
