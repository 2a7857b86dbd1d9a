import { openHelp } from "../lobby/help-dialog.js";
import { el, iconButton, renderIfChanged } from "../site/dom.js";
import { keyboardFocusIsLost } from "../site/focus.js";
import { announce, toast } from "../site/notices.js";
import { Refusal } from "../site/refusal.js";
import { guardPage, navigate } from "../site/router.js";
import { openSettings } from "../site/settings-dialog.js";
import { t } from "../site/text.js";
import { repeat } from "../site/timers.js";
import { isSameMove, movesIn, predictOutcome } from "./card-moves.js";
import { Coach } from "./coach/coach.js";
import { Controls } from "./controls/controls.js";
import { ForcedCardPlayer } from "./controls/forced-card.js";
import { InputPause } from "./controls/input-pause.js";
import { describeTurn } from "./descriptions.js";
import { GameOverActions } from "./game-over-actions.js";
import { askToLeavePage, askToLeaveTable, isOnTheClock } from "./leaving.js";
import { TableModel } from "./model.js";
import { speedField } from "./pace.js";
import { ResultDialog } from "./result-dialog.js";
import { ChatButton } from "./room/chat-button.js";
import { LOW_TIME_SECONDS } from "./seat.js";
import { bindShortcuts, screenReaderShortcuts } from "./shortcuts.js";
import { playSound } from "./sounds.js";
import { StatusNotice } from "./status-notice.js";
import { tableBar } from "./table-bar.js";
import { TableView } from "./table-view.js";
import { mayTakeSeat, takeSeatButton } from "./take-seat.js";
import { TurnNotifier } from "./turn-notifier.js";

// Numbers that are complete but unsent go this long before the player's time ends.
const LAST_CHANCE_SECONDS = 2;
// An update with more card moves than this is a catch-up, and is not animated.
const MAX_ANIMATED_MOVES = 40;

/** Runs the page of a started table: it draws each update and sends the player's actions. */
export class TableController {
  /**
   * The predicted outcome of the action that has been sent and not yet confirmed.
   * @type {(ReturnType<typeof predictOutcome> & {prompt: number}) | null}
   */
  #prediction = null;
  #resign = iconButton("resign", t("resign"), () =>
    askToLeaveTable(this.#model, this.#site.session.connection, this.#id),
  );
  #warnedOfLowTime = false;
  #table;
  #controls;
  #coach;
  #forcedCard;
  #pause;
  #notice;
  #notifier;
  #resultDialog;
  #gameOverActions;
  #chat;
  #chatButton;
  #model;
  #site;
  #id;
  #rewatch;

  /**
   * @param {import("../net/context.js").SiteContext} site
   * @param {string} id
   * @param {TableModel} model
   * @param {import("./room/chat.js").Chat} chat
   * @param {() => void} rewatch
   * @param {AbortSignal} signal
   * @param {import("./game-over-actions.js").Exits} exits
   */
  constructor(site, id, model, chat, rewatch, signal, exits = new GameOverActions(site, id)) {
    this.#site = site;
    this.#id = id;
    this.#model = model;
    this.#rewatch = rewatch;
    this.#notifier = new TurnNotifier(signal);
    this.#gameOverActions = exits;
    this.#resultDialog = new ResultDialog(this.#gameOverActions, () => this.#pause.start());
    this.#notice = new StatusNotice(site, id);
    const table = new TableView(model, id);
    this.#table = table;
    this.#controls = new Controls(table, (action, value) => this.#act(action, value));
    this.#coach = new Coach(table, site.session.connection);
    this.#forcedCard = new ForcedCardPlayer((action, value) => this.#act(action, value), signal);
    this.#chat = chat;
    this.#chatButton = new ChatButton(chat);
    chat.placeIn(table.panel.element);
    const toLobby = () => navigate(exits.home);
    /** @param {() => void} leave */
    const askToLeave = (leave) =>
      model.room.drop_in
        ? askToLeaveTable(this.#model, site.session.connection, id)
        : askToLeavePage(leave);
    if (model.room.drop_in) this.#resign.title = this.#resign.ariaLabel = t("room.leave");
    const help = () => openHelp(model.game, this.#model.room);
    const bar = tableBar(
      iconButton("back", t("lobby"), () =>
        isOnTheClock(this.#model) ? askToLeave(toLobby) : toLobby(),
      ),
      model.plain(model.game.name),
      ...this.#coach.buttons,
      this.#chatButton.element,
      iconButton("log", t("record"), () => table.panel.open()),
      iconButton("help", t("help"), help),
      iconButton("settings", t("settings"), openSettings),
      this.#resign,
    );
    const parts = [bar, table.element, table.panel.element, this.#chatButton.bubble];
    this.element = el("div", { class: "table-page" }, ...parts);

    this.#pause = new InputPause(this.element, signal);
    guardPage(() => isOnTheClock(this.#model), askToLeave, signal);

    const commands = {
      ...screenReaderShortcuts(table),
      p: () => {
        announce(this.#model.spoken(describeTurn(this.#model)));
        this.#controls.first?.focus();
      },
      i: () => this.#coach.askForHint(),
      u: () => this.#coach.takeBack(),
      "?": help,
    };
    bindShortcuts(commands, signal);
    // If a closing dialog cannot restore focus, move it to the prompt's first control.
    document.addEventListener("close", () => this.#restoreFocus(), { signal, capture: true });
    for (const source of [site.matchmaker, chat]) {
      source.addEventListener("change", () => this.#drawSurroundings(), { signal });
    }
    repeat(() => this.#showClocks(), 250, signal);
    signal.addEventListener("abort", () => {
      this.#resultDialog.cancel();
      table.close();
    });
  }

  /**
   * @param {TableModel} model
   * @param {import("../net/table-subscription.js").TableUpdate} update
   */
  applyUpdate(model, update) {
    this.#model = model;
    update.events.push(...this.#coach.news(model, update.seq));
    let moves = update.first ? [] : movesIn(update.events);
    const prediction = this.#prediction;
    if (prediction && prediction.prompt !== model.view.prompt?.id) {
      this.#prediction = null;
      const shown = moves.find((move) => prediction.move && isSameMove(move, prediction.move));
      moves = moves.filter((move) => move !== shown);
    }
    const skipAnimation = document.hidden || moves.length > MAX_ANIMATED_MOVES;
    const asked = this.#table.model.view.prompt?.id;
    const delay = this.#table.applyUpdate(this.#predicted(), skipAnimation ? [] : moves, update);
    this.#drawControls();
    if (update.first && update.seq === 1) this.#table.area.deal();
    const { prompt } = this.#table.model.view;
    if (prompt && prompt.id !== asked) this.#pause.start();
    this.#forcedCard.follow(model, delay);
    this.#notifier.applyUpdate(model, update);
    this.#resultDialog.applyUpdate(model, update, delay);
  }

  #predicted() {
    const { game, room, view, isHeld } = this.#model;
    // Controls that came and went with the bot's turns would keep moving the "I'm back" button.
    if (isHeld) return new TableModel(game, room, { ...view, prompt: null });
    return this.#prediction ? new TableModel(game, room, this.#prediction.view) : this.#model;
  }

  /** @param {CardMove[]} moves */
  #draw(moves) {
    this.#table.draw(this.#predicted(), moves);
    this.#drawControls();
  }

  #drawControls() {
    this.#controls.draw();
    this.#coach.draw();
    this.#drawSurroundings();
    this.#showClocks();
    this.#restoreFocus();
  }

  /**
   * Redraws what surrounds the game: the buttons beside the prompt, and the chat.
   */
  #drawSurroundings() {
    const model = this.#model;
    const { view, isHeld: held } = model;
    const { offers } = this.#table.area.slots;
    const playing = view.status === "playing";
    this.#table.area.slots.prompt.classList.toggle("held", held);
    renderIfChanged(offers, [held, mayTakeSeat(model), this.#gameOverActions.state(model)], () => {
      const result = el(
        "button",
        { onclick: () => this.#resultDialog.open(this.#model) },
        t("result"),
      );
      if (!playing) return [result, ...this.#gameOverActions.primaryButtons(model)];
      if (mayTakeSeat(model)) return [takeSeatButton(this.#site.session.connection, this.#id)];
      return [held && el("button", { class: "primary", onclick: this.#rewatch }, t("im_back"))];
    });
    this.#resultDialog.redraw(model);
    this.#resign.hidden = !playing || view.seat === null || !model.complete;

    const alone = !model.others.length && !model.free && view.seat !== null && this.#chat.isEmpty;
    // Once a table has finished, only its players may chat.
    const chatClosed = !playing && view.seat === null;
    this.#chat.element.hidden = this.#chatButton.element.hidden = alone || chatClosed;
    if (chatClosed) this.#chat.element.closest("dialog")?.close();
  }

  #restoreFocus() {
    if (keyboardFocusIsLost()) this.#controls.first?.focus();
  }

  /**
   * Sends an action. Its predicted outcome is drawn at once, and undone if the server refuses it.
   * @type {Act}
   */
  async #act(action, value) {
    const { view } = this.#model;
    if (!view.prompt || this.#prediction) return;
    const prediction = { ...predictOutcome(view, action, value), prompt: view.prompt.id };
    const { move } = prediction;
    this.#prediction = prediction;
    toast("");
    this.#pause.start();
    this.#table.handResult.makeWay();
    this.#table.ticker.catchUp();
    this.#table.area.animator.skipDelays();
    this.#draw(move ? [move] : []);
    try {
      const request = { table: this.#id, prompt: prediction.prompt, action: action.name, value };
      await this.#site.session.connection.request("act", { ...request, ...speedField() });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { text, code } = error.answer;
      toast(text ? this.#model.plain(text) : error.message);
      // These errors mean that an update was lost, so request the current view.
      if (code === "stale_prompt" || code === "not_your_turn") this.#rewatch();
      if (this.#prediction !== prediction) return;
      this.#prediction = null;
      this.#draw(move ? [{ ...move, from: move.to, to: move.from }] : []);
    }
  }

  #showClocks() {
    const { area } = this.#table;
    const { view } = this.#model;
    const now = this.#site.session.connection.now();
    area.showClocks(now);
    this.#notice.draw(area.slots.notice, this.#model);
    const deadline = view.deadlines?.[view.seat ?? ""];
    const seconds = deadline ? Math.max(0, (deadline - now) / 1000) : Infinity;
    const lowTime = seconds <= LOW_TIME_SECONDS;
    if (lowTime && !this.#warnedOfLowTime) {
      playSound("lowTime");
      announce(t("clock.left", { count: Math.ceil(seconds) }));
    }
    this.#warnedOfLowTime = lowTime;
    if (seconds <= LAST_CHANCE_SECONDS) this.#controls.sendDraft();
  }
}
