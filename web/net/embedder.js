import { showRefusal } from "./refusal.js";

// An embedding page says nothing for a visitor who is not signed in there.
const PATIENCE_MS = 2000;

/**
 * In a frame, ask the page around it to sign its user in. Resolves when there is no more point in
 * waiting for that. A later answer still counts.
 * @param {About} about @param {import("./session.js").Session} session
 */
export function meetEmbedder({ embedders }, session) {
  if (parent === window || !embedders.length) return;
  const origins = embedders.map((address) => new URL(address).origin);
  // The question holds no secret. It is the answer whose origin matters.
  const ask = () => parent.postMessage({ parlour: "ready" }, "*");
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS);
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== parent || !origins.includes(origin) || data?.parlour !== "sign-in") return;
      clearTimeout(timer);
      session
        .signInEmbedded(String(data.jwt))
        .catch(showRefusal)
        .finally(() => resolve(null));
    });
    session.addEventListener("expired", ask);
    ask();
  });
}
