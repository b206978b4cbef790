/** Builds elements. A string only ever becomes a text node, so nothing from the server is read as markup. */

/**
 * A child or an attribute that is null, undefined or false is left out.
 * @param {string} selector A tag and its classes: `button.primary`.
 * @param {...any} content Perhaps an object of attributes and `on…` handlers, and then children.
 * @returns {HTMLElement}
 */
export function h(selector, ...content) {
  return build("http://www.w3.org/1999/xhtml", selector, content);
}

/** As `h`, for SVG. @returns {SVGElement} */
export function svg(selector, ...content) {
  return build("http://www.w3.org/2000/svg", selector, content);
}

/** @param {Element} element */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
}

/** Hands the browser a file to save. @param {string} name @param {BlobPart[]} parts */
export function saveFile(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function build(namespace, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  fill(element, content);
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
