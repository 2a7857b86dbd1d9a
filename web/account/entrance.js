import { el, fill } from "../site/dom.js";
import { segmentField } from "../site/fields.js";
import { cameFrom, currentPath, go, query } from "../site/router.js";
import { t } from "../site/text.js";
import { askingForm, currentPassword, newPassword } from "./form.js";

/** Signing in, and making an account. @param {import("../main.js").Site} site */
export function entrance({ about, session }) {
  const invitation = query("invitation") ?? "";
  const guest = session.known && !session.player?.account;
  const username = {
    name: "username",
    label: t("account.username"),
    autocomplete: "username",
    autocapitalize: "none",
  };
  // At any other address the page that was wanted is drawn by itself.
  const onward = () => currentPath() === "account" && go(cameFrom());
  /** @param {string} label */
  const submit = (label) => el("button", { class: "primary large" }, label);

  const signIn = () => [
    askingForm(
      [username, currentPassword("password", t("account.password"))],
      submit(t("account.sign_in")),
      (it) => session.signIn(it.username.trim(), it.password).then(onward),
    ),
    guest && el("p", { class: "hint" }, t("account.guest_left", { name: session.name })),
    el("p", { class: "hint" }, t("account.forgotten")),
  ];
  const code = { name: "invitation", label: t("account.invitation"), value: invitation };
  const register = () => [
    el("p", { class: "hint" }, t(guest ? "account.keeps_history" : "account.why")),
    askingForm(
      [
        { ...username, value: session.name },
        newPassword("password", t("account.password"), t("account.password.hint")),
        ...(about.admit === "invited" ? [code] : []),
      ],
      submit(t("account.register")),
      (it) => session.register(it.username.trim(), it.password, codeIn(it.invitation)).then(onward),
    ),
  ];

  const ways = [
    { value: signIn, label: t("account.sign_in") },
    { value: register, label: t("account.new") },
  ];
  const first = invitation ? register : signIn;
  const body = el("div", { class: "asking" }, ...first());
  const closed = about.admit === "invited" ? "refusal.invited_only" : "refusal.accounts_only";
  const why = session.refusal?.message ?? (session.admitted ? "" : t(closed));
  return el(
    "div",
    { class: "panel entrance" },
    el("h1", {}, t("account.welcome", { site: about.name })),
    (invitation || why) && el("p", {}, invitation ? t("account.invited") : why),
    segmentField(t("account"), ways, first, (way) => fill(body, ...way())),
    body,
  );
}

/** People paste the whole link as readily as its code. */
function codeIn(typed = "") {
  return typed.trim().replace(/^.*invitation=/, "");
}
