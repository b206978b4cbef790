/** Builds and updates the page. Strings only ever become text, so nothing from the server is read as markup. */

const HANDLERS = ["onclick", "ondblclick", "oninput", "onchange", "onsubmit", "onwheel"];

/**
 * An element. A child or an attribute that is null, undefined or false is left out.
 * @param {string} selector A tag and its classes: `button.card`.
 * @param {Record<string, any>} [attributes] It may be left out.
 * @returns {HTMLElement}
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const given = attributes?.constructor === Object;
  for (const [name, value] of Object.entries(given ? attributes : {})) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...[given ? null : attributes, children].flat(Infinity).filter(isPresent));
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

/** While a button is held nothing may move under it, or the click would land on something else. */
let held = null;
addEventListener("pointerdown", (event) => {
  if (event.target.closest?.("button")) held ??= new Map();
});
for (const release of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(release, () => {
    setTimeout(() => {
      const waiting = held ?? [];
      held = null;
      for (const [container, children] of waiting) show(container, children);
    });
  });
}

/** Makes these the container's children, changing only what differs, so focus and scrolling are kept. */
export function show(container, ...children) {
  if (held) held.set(container, children);
  else patchChildren(container, h("div", {}, children));
}

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  for (const [index, node] of wanted.entries()) {
    const existing = old.childNodes[index];
    if (!existing) old.append(node);
    else if (existing.nodeName !== node.nodeName) existing.replaceWith(node);
    else if (node instanceof Element) patch(existing, node);
    else if (existing.data !== node.data) existing.data = node.data;
  }
}

function patch(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of HANDLERS) old[handler] = fresh[handler];
  if (old instanceof HTMLInputElement) old.checked = fresh.checked;
  patchChildren(old, fresh);
}
