// What the page does for the viewer: its language, its messages, its downloads and its drafts.
"use strict";

const DRAFTS = "sisters.drafts.";
let isUnsaved = false;
/** What the last message's handler gave. */
let answer = "";

/** @type {Record<string, (text: string) => string | void>} */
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
  /** The text is a file's name on one line, and then its bytes in hexadecimal. */
  download(text) {
    const [name, contents] = splitLine(text);
    const link = document.createElement("a");
    const bytes = Uint8Array.from(contents.match(/../g), (pair) => parseInt(pair, 16));
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
  },
  /** The text is a draft's name on one line, and then the draft or nothing. Gives why that failed. */
  store(text) {
    const [name, draft] = splitLine(text);
    try {
      if (draft) localStorage.setItem(DRAFTS + name, draft);
      else localStorage.removeItem(DRAFTS + name);
    } catch (error) {
      return String(error);
    }
  },
  /** Gives the draft of that name, or nothing. */
  recall(name) {
    try {
      return localStorage.getItem(DRAFTS + name) ?? "";
    } catch {
      return "";
    }
  },
  /** The text says whether work is unsaved, and then has a line `key=value` for each key that leads to it. */
  work(text) {
    const [unsaved, ...lines] = text.split("\n");
    const keys = new Map(lines.map((line) => [line.slice(0, line.indexOf("=")), line.slice(line.indexOf("=") + 1)]));
    const [address, stale] = [new URL(location.href), ["edit", "role", "file"]];
    if (keys.has("scene") && keys.get("scene") !== (address.searchParams.get("scene") ?? "sisters")) stale.push("scenario", "agents");
    stale.forEach((key) => address.searchParams.delete(key));
    keys.forEach((value, key) => address.searchParams.set(key, value));
    history.replaceState(null, "", address);
    isUnsaved = unsaved === "true";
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
  answer = handlers[kind](text) ?? "";
};
const links = plugins.find((plugin) => plugin.name === "quad_url");
const registerLinks = links.register_plugin;
links.register_plugin = (imports) => {
  registerLinks(imports);
  imports.env.quad_url_link_open = receive;
  imports.env.quad_url_get_hash = () => js_object(answer);
  // The window library would pass the text on only at the next Ctrl C.
  const setClipboard = imports.env.sapp_set_clipboard;
  imports.env.sapp_set_clipboard = (/** @type {number} */ start, /** @type {number} */ length) => {
    setClipboard(start, length);
    navigator.clipboard?.writeText(clipboard).catch(() => {});
  };
};

const address = new URL(location.href);
if (!address.searchParams.has("lang") && navigator.language.startsWith("zh")) {
  address.searchParams.set("lang", "zh");
  history.replaceState(null, "", address);
}

// These keys are the viewer's, and not the browser's.
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && ["s", "o", "z", "y"].includes(event.key.toLowerCase())) event.preventDefault();
}, true);
/** @type {(key: {code: string, key: string, shiftKey?: boolean}) => void} */
function pressWithCtrl({ code, key, shiftKey }) {
  for (const type of ["keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { code, key, shiftKey, ctrlKey: true }));
  }
}
// The window library knows no Cmd key, and would take Cmd S for S. So it is told of Ctrl. A Mac
// sends no keyup while Cmd is down, so the key comes up at once. Ctrl V waits for the text.
addEventListener("keydown", (event) => {
  const isPaste = event.code === "KeyV" && (event.ctrlKey || event.metaKey) && event.isTrusted;
  if (isPaste || event.metaKey) event.stopPropagation();
  if (!isPaste && event.metaKey) pressWithCtrl(event);
}, true);
// It also types `/` and `'` for those two keys, whatever Shift and the layout make of them.
addEventListener("keydown", (event) => {
  if (!["Slash", "Quote"].includes(event.code) || event.key.length !== 1 || event.ctrlKey || event.metaKey) return;
  event.stopPropagation();
  event.preventDefault();
  wasm_exports.key_press(event.key.charCodeAt(0));
}, true);
addEventListener("paste", () => setTimeout(pressWithCtrl, 0, { code: "KeyV", key: "v" }), true);
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
addEventListener("contextmenu", (event) => event.preventDefault());

load("sisters.wasm");
