import { Refusal, showRefusal } from "../net/refusal.js";
import { ChatButton } from "../room/chat-button.js";
import { challengeButtons, describeWait } from "../room/wait.js";
import { openDialog } from "../site/dialog.js";
import { el, iconButton, refill } from "../site/dom.js";
import { focusIsAdrift } from "../site/focus.js";
import { announce, toast } from "../site/notices.js";
import { go } from "../site/router.js";
import { openSettings } from "../site/settings-dialog.js";
import { t } from "../site/text.js";
import { Attention } from "./attention.js";
import { Felt } from "./felt.js";
import { openHelp } from "./help.js";
import { bindKeys } from "./keys.js";
import { Log } from "./log.js";
import { guessOutcome, isSameMove, movesIn } from "./moves.js";
import { Onward } from "./onward.js";
import { describeTurn, readingKeys } from "./readout.js";
import { Scene } from "./scene.js";
import { HURRY_SECONDS } from "./seat.js";
import { SidePanel } from "./side-panel.js";
import { playSound } from "./sounds.js";
import { Spotlight } from "./spotlight.js";

// More moves than this at once are a catching-up, and nobody could follow them.
const MOST_ANIMATED = 40;

/** A table that has started: it takes the feed's news, draws it, and sends the player's moves. */
export class Table {
  /** @type {Felt | null} */
  #felt = null;
  /** @type {(ReturnType<typeof guessOutcome> & {prompt: number}) | null} Sent, not yet answered. */
  #guess = null;
  #log = new Log();
  #panel = new SidePanel(this.#log);
  #main = el("main");
  #resign = iconButton("resign", t("resign"), () => this.#askToResign());
  #hurried = false;
  #attention;
  #spotlight;
  #onward;
  #chat;
  #chatButton;
  #scene;
  #site;
  #id;
  #rewatch;

  /**
   * @param {import("../main.js").Site} site @param {string} id @param {Scene} scene
   * @param {import("../room/chat.js").Chat} chat @param {() => void} rewatch @param {AbortSignal} signal
   */
  constructor(site, id, scene, chat, rewatch, signal) {
    this.#site = site;
    this.#id = id;
    this.#scene = scene;
    this.#rewatch = rewatch;
    this.#attention = new Attention(signal);
    this.#onward = new Onward(site, id);
    this.#spotlight = new Spotlight(this.#onward);
    this.#chat = chat;
    this.#chatButton = new ChatButton(chat);
    this.#panel.element.append(chat.element);
    const help = () => openHelp(scene.game, this.#scene.room);
    const bar = el(
      "header",
      { class: "table-bar" },
      iconButton("back", t("lobby"), () => go("")),
      el("h1", {}, scene.plain(scene.game.name)),
      this.#chatButton.element,
      iconButton("log", t("record"), () => this.#panel.open()),
      iconButton("help", t("help"), help),
      iconButton("settings", t("settings"), openSettings),
      this.#resign,
    );
    const parts = [bar, this.#main, this.#panel.element, this.#chatButton.bubble];
    this.element = el("div", { class: "table-page" }, ...parts);

    const commands = {
      ...readingKeys(
        () => this.#scene,
        () => this.#felt,
        this.#log,
      ),
      p: () => {
        announce(this.#scene.spoken(describeTurn(this.#scene)));
        this.#felt?.firstControl?.focus();
      },
      "?": help,
    };
    bindKeys(commands, signal);
    // Focus that a closing dialog cannot give back goes to the player's move.
    document.addEventListener("close", () => this.#catchFocus(), { signal, capture: true });
    for (const source of [site.matchmaker, chat]) {
      source.addEventListener("change", () => this.#drawOffers(), { signal });
    }
    const timer = setInterval(() => this.#showClocks(), 250);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#spotlight.cancel();
    });
  }

  /** @param {Scene} scene @param {import("../net/feed.js").News} news */
  take(scene, news) {
    this.#scene = scene;
    let moves = news.first ? [] : movesIn(news.events);
    const guess = this.#guess;
    if (guess && guess.prompt !== scene.view.prompt?.id) {
      this.#guess = null;
      const shown = moves.find((move) => guess.move && isSameMove(move, guess.move));
      moves = moves.filter((move) => move !== shown);
    }
    this.#log.add(scene, news);
    const calm = document.hidden || moves.length > MOST_ANIMATED;
    const felt = this.#draw(calm ? [] : moves);
    if (news.first && news.seq === 1) felt.deal();
    this.#attention.take(scene, news);
    this.#spotlight.take(scene, news, felt.motion.busyFor);
  }

  /** @param {CardMove[]} moves */
  #draw(moves) {
    const { game, room } = this.#scene;
    const scene = this.#guess ? new Scene(game, room, this.#guess.view) : this.#scene;
    if (!this.#felt?.fits(scene)) {
      this.#felt = new Felt(scene, this.#id, (action, value) => this.#act(action, value));
      this.#main.replaceChildren(this.#felt.element);
    }
    const felt = this.#felt;
    this.#drawOffers();
    this.#log.showLatest(scene, felt.slots.ticker);
    this.#panel.draw(scene, felt.slots.glance);
    felt.draw(scene, moves);
    this.#showClocks();
    this.#catchFocus();
    return felt;
  }

  /** All that is around the game: what holds it up, what comes after, and the talk. */
  #drawOffers() {
    const scene = this.#scene;
    const { room, view } = scene;
    if (!this.#felt) return;
    const { offers, notice } = this.#felt.slots;
    const playing = view.status === "playing";
    const held = playing && view.seat !== null && room.seats[view.seat].held;
    refill(offers, [held, this.#onward.state(scene)], () => {
      const result = el(
        "button",
        { onclick: () => this.#spotlight.showResult(this.#scene) },
        t("result"),
      );
      if (!playing) return [result, ...this.#onward.main(scene)];
      return [held && el("button", { class: "primary", onclick: this.#rewatch }, t("im_back"))];
    });
    this.#spotlight.drawWays(scene);
    const wait = playing && (room.paused || !scene.complete) && describeWait(scene, false);
    refill(notice, wait, () => {
      const buttons = scene.complete ? [] : challengeButtons(this.#site, this.#id, scene);
      return wait ? [el("p", {}, wait), ...buttons] : [];
    });
    this.#resign.hidden = !playing || view.seat === null || !scene.complete;

    const alone = !scene.others.length && !scene.free && view.seat !== null && this.#chat.silent;
    // Once a game is over, only those who played it may talk.
    const shutOut = !playing && view.seat === null;
    this.#chat.element.hidden = this.#chatButton.element.hidden = alone || shutOut;
    if (shutOut) this.#chat.element.closest("dialog")?.close();
  }

  #catchFocus() {
    if (focusIsAdrift()) this.#felt?.firstControl?.focus();
  }

  /** Draw the move at once, and take it back if the site refuses it. @type {Act} */
  async #act(action, value) {
    const { view } = this.#scene;
    if (!view.prompt || this.#guess) return;
    const guess = { ...guessOutcome(view, action, value), prompt: view.prompt.id };
    const { move } = guess;
    this.#guess = guess;
    toast("");
    this.#felt?.motion.hurry();
    this.#draw(move ? [move] : []);
    try {
      const request = { table: this.#id, prompt: guess.prompt, action: action.name, value };
      await this.#site.session.link.request("act", request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { text, code } = error.answer;
      toast(text ? this.#scene.plain(text) : error.message);
      // The view was out of date, so an update has been lost.
      if (code === "stale_prompt" || code === "not_your_turn") this.#rewatch();
      if (this.#guess !== guess) return;
      this.#guess = null;
      this.#draw(move ? [{ ...move, from: move.to, to: move.from }] : []);
    }
  }

  #showClocks() {
    const { view, room } = this.#scene;
    const now = this.#site.session.link.now();
    for (const seat of this.#felt?.seats ?? []) {
      const deadline = view.deadlines?.[seat.seat];
      const seconds = deadline ? Math.max(0, (deadline - now) / 1000) : null;
      seat.showTime(seconds, room.turn_seconds ?? 1);
      if (seat.seat !== view.seat) continue;
      const hurry = seconds !== null && seconds <= HURRY_SECONDS;
      if (hurry && !this.#hurried) {
        playSound("hurry");
        announce(t("clock.left", { count: Math.ceil(seconds) }));
      }
      this.#hurried = hurry;
    }
  }

  #askToResign() {
    const { link } = this.#site.session;
    const resign = () => link.request("leave", { table: this.#id }).catch(showRefusal);
    openDialog(
      t("resign.title"),
      [el("p", {}, t("resign.warning"))],
      [
        el("button", {}, t("resign.stay")),
        el("button", { class: "danger", onclick: resign }, t("resign")),
      ],
    );
  }
}
