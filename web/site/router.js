import { byId, el } from "./dom.js";

// The base is relative to the first address, so pin it before the address changes.
export const siteRoot = new URL(document.baseURI);
document.querySelector("base")?.setAttribute("href", siteRoot.pathname);

/** @typedef {(path: string) => Promise<(leaving: AbortSignal) => HTMLElement>} PageFinder */

/** @type {PageFinder} */
let findPage;
let leaving = new AbortController();
let lastAddress = "";

export const currentPath = () => location.pathname.slice(siteRoot.pathname.length);

/** The page that led to this one, or the home page. */
export const cameFrom = () => lastAddress;

/** @param {string} name */
export const query = (name) => new URLSearchParams(location.search).get(name);

/** @param {PageFinder} finder */
export function startRouter(finder) {
  findPage = finder;
  addEventListener("popstate", redrawPage);
  redrawPage();
}

export async function redrawPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const open = await findPage(currentPath());
  if (signal.aborted) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  byId("page").replaceChildren(open(signal));
  scrollTo(0, 0);
}

/** @param {string} path Relative to the site's root. */
export function go(path) {
  const address = currentPath() + location.search;
  if (path === address) return;
  lastAddress = address;
  history.pushState(null, "", new URL(path, siteRoot));
  redrawPage();
}

/** Note in the address where the reader is within a page. @param {Record<string, string>} values */
export function keepInAddress(values) {
  history.replaceState(null, "", `${location.pathname}?${new URLSearchParams(values)}`);
}

/**
 * @param {string} path @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function pageLink(path, attributes, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  };
  return el("a", { ...attributes, href: path || "./", onclick }, ...children);
}

/** A style sheet that only some pages need. @param {string} name */
export function loadStyle(name) {
  const href = `styles/${name}.css`;
  if ([...document.styleSheets].some((sheet) => sheet.href?.endsWith(href))) return;
  return new Promise((onload, onerror) => {
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
