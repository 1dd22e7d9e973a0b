// Making elements. Text goes in only as text, so no name in a file can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of its name.
 * @param {(Child | Child[])[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replaces an element's children. If the focus was on one with a `data-key`, its successor gets it.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  element.replaceChildren();
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(String(child));
  }
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * @param {string} label
 * @param {() => void} click
 * @param {Attributes & { key?: string }} more `key` is the shortcut to show on it.
 */
export function button(label, click, { key, ...more } = {}) {
  const attributes = {
    type: "button",
    click,
    "data-key": label,
    "aria-keyshortcuts": key,
    ...more,
  };
  return html("button", attributes, label, key && html("kbd", { "aria-hidden": true }, key));
}

/** @param {[string, Child][]} rows Labels and values. */
export const facts = (rows) =>
  html(
    "dl",
    { class: "facts" },
    rows.map(([label, value]) => html("div", {}, html("dt", {}, label), html("dd", {}, value))),
  );

/**
 * Shows a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function dialog(title, ...children) {
  const box = html("dialog", { "aria-label": title }, html("h2", {}, title), ...children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Hears the keys pressed while `root` is shown, unless a control has the focus.
 * @param {HTMLElement} root
 * @param {(key: string) => boolean} press Gets names such as `e` and `ctrl+z`, and says if it acted.
 */
export function onKeys(root, press) {
  document.addEventListener("keydown", (event) => {
    const isControl = event.target instanceof Element && event.target.matches("input, select");
    if (!root.isConnected || document.querySelector("dialog")) return;
    if (event.defaultPrevented || event.altKey || isControl) return;
    // A key that is held down must not send turn after turn.
    if (event.repeat && /^(e|E|Enter| )$/.test(event.key)) return event.preventDefault();
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
    if (press(key)) event.preventDefault();
  });
}
