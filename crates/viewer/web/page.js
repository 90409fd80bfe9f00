// What the page does for the viewer: its language, its messages and its downloads.
"use strict";

/** @type {Record<string, (text: string) => void>} */
const handlers = {
  /** The first frame is due. The text is its tick and each side's hash. */
  ready(text) {
    document.getElementById("message").hidden = true;
    document.body.dataset.ready = text;
  },
  error(text) {
    document.getElementById("message").textContent = `error: ${text}`;
    document.body.dataset.error = text;
  },
  /** The text is a file's name on one line, and then its contents. */
  download(text) {
    const [name, contents] = splitLine(text);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([contents], { type: "application/json" }));
    link.download = name;
    link.click();
  },
};

/** @type {(text: string) => [string, string]} */
function splitLine(text) {
  const end = text.indexOf("\n");
  return [text.slice(0, end), text.slice(end + 1)];
}

/** @type {(id: number) => void} */
const receive = (id) => {
  const [kind, text] = splitLine(get_js_object(id));
  handlers[kind](text);
};
const links = plugins.find((plugin) => plugin.name === "quad_url");
const registerLinks = links.register_plugin;
links.register_plugin = (imports) => {
  registerLinks(imports);
  imports.env.quad_url_link_open = receive;
};

const address = new URL(location.href);
if (!address.searchParams.has("lang") && navigator.language.startsWith("zh")) {
  address.searchParams.set("lang", "zh");
  history.replaceState(null, "", address);
}

// These keys are the viewer's, and not the browser's.
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && ["s", "o", "z", "y"].includes(event.key)) event.preventDefault();
}, true);
// The window library knows no Cmd key, and would take Cmd S for S. So it is told of Ctrl. A Mac
// sends no keyup while Cmd is down, so the key comes up at once.
addEventListener("keydown", (event) => {
  if (!event.metaKey) return;
  event.stopPropagation();
  const { code, key, shiftKey } = event;
  for (const type of ["keydown", "keyup"]) {
    event.target.dispatchEvent(new KeyboardEvent(type, { code, key, shiftKey, ctrlKey: true }));
  }
}, true);
addEventListener("contextmenu", (event) => event.preventDefault());

load("sisters.wasm");
