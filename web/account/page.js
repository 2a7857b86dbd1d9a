import { showRefusal } from "../net/refusal.js";
import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { frame, section, setTitle } from "../site/frame.js";
import { toast } from "../site/notices.js";
import { portrait } from "../site/people.js";
import { pageLink } from "../site/router.js";
import { t } from "../site/text.js";
import { entrance } from "./entrance.js";
import { askingForm, currentPassword, newPassword } from "./form.js";

/** @typedef {import("../net/session.js").Session} Session */

/** @param {import("../main.js").Site} site */
export function page(site) {
  const { session } = site;
  const player = session.admitted ? session.player : null;
  setTitle(t(player?.account ? "account" : "account.sign_in"));
  if (!player?.account) return frame("narrow", entrance(site), player && deletion(session));
  const head = el(
    "div",
    { class: "panel person-head" },
    portrait(player),
    el("h1", {}, el("bdi", {}, player.name)),
    pageLink(`p/${player.id}`, { class: "button" }, t("profile")),
  );
  // An embedding site keeps its users' passwords, and signs them out.
  const own = session.embedded ? [] : [passwordChange(session), signingOut(session)];
  return frame("narrow", head, ...own, deletion(session));
}

/** @param {Session} session */
function passwordChange({ link }) {
  const fields = [
    currentPassword("password", t("account.password.current")),
    newPassword("new_password", t("account.password.new"), t("account.password.hint")),
  ];
  const button = el("button", {}, t("account.password.change"));
  const form = askingForm(fields, button, async (values) => {
    await link.request("set_password", values);
    toast(t("account.password.changed"));
  });
  return section(t("account.password"), form);
}

/** @param {Session} session */
function signingOut(session) {
  const everywhere = () =>
    session.link.request("sign_out").then(() => session.forget(), showRefusal);
  return section(
    t("account.devices"),
    el("button", { onclick: () => session.forget() }, t("account.sign_out")),
    el("button", { onclick: everywhere }, t("account.sign_out_all")),
  );
}

/** @param {Session} session */
function deletion(session) {
  const member = session.player?.account;
  const label = t(member ? "account.delete" : "account.delete_guest");
  const fields =
    member && !session.embedded ? [currentPassword("password", t("account.password"))] : [];
  const onclick = () => {
    const button = el("button", { class: "danger" }, t("account.delete.confirm"));
    const form = askingForm(fields, button, async (values) => {
      await session.link.request("delete_account", values);
      session.forget();
      toast(t("account.deleted"));
    });
    openDialog(label, [el("p", {}, t("account.delete.warning")), form]);
  };
  return el("button", { class: "quiet danger", onclick }, label);
}
