import { byId, el } from "./dom.js";

// The base is relative to the first address, so pin it before the address changes.
export const siteRoot = new URL(document.baseURI);
document.querySelector("base")?.setAttribute("href", siteRoot.pathname);

/** @type {[RegExp, (...parts: string[]) => Page][]} */
let routes = [];
/** @type {Page | undefined} */
let page;

export const currentPath = () => location.pathname.slice(siteRoot.pathname.length);

/** @param {typeof routes} pages The first whose pattern matches the path is drawn. */
export function startRouter(pages) {
  routes = pages;
  addEventListener("popstate", redrawPage);
  redrawPage();
}

export function redrawPage() {
  page?.close();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  for (const [pattern, open] of routes) {
    const found = pattern.exec(currentPath());
    if (!found) continue;
    page = open(...found.slice(1));
    byId("page").replaceChildren(page.element);
    scrollTo(0, 0);
    return;
  }
}

/** @param {string} path Relative to the site's root. */
export function go(path) {
  if (path === currentPath()) return;
  history.pushState(null, "", new URL(path, siteRoot));
  redrawPage();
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
