// Starts the page, or says that it could not. It imports nothing itself, so it runs whatever else fails to load.

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

try {
  await import("./main.js");
} catch (error) {
  element("loading").hidden = true;
  element("unloaded").hidden = false;
  element("reload").onclick = () => location.reload();
  console.error(error);
}

export {};
