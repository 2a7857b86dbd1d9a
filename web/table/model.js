import { colourClass, suitSign } from "../cards/face.js";
import {
  cardIndex,
  cardName,
  ITALIAN_SUITS,
  isDrawnSuit,
  SUIT_SYMBOLS,
  withFacesFor,
} from "../cards/names.js";
import { el } from "../site/dom.js";
import { botLevelName, formatParts, gameStrings, t } from "../site/text.js";

/**
 * Returns the seat in a name such as `hand:2` or `meld:2/0`, or null if the name has none.
 * @param {string} name
 */
export function ownerOf(name) {
  const found = /:(\d+)(?:\/\d+)?$/.exec(name);
  return found && Number(found[1]);
}

/** Turns a name such as `lay_off` into words, for a thing that the game gave no label. */
export const asWords = (/** @type {string} */ name) =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * A read-only model of a table at one moment. It combines the game, the room and the view, and
 * formats text that mentions seats and cards.
 */
export class TableModel {
  #strings;

  /** @param {Game} game @param {Room} room @param {View} view */
  constructor(game, room, view, replayed = false) {
    this.game = withFacesFor(game, room.options);
    this.room = room;
    this.view = view;
    /** The viewer's own seat. It is null in a replay, even one shown from a seat's view. */
    this.me = replayed ? null : view.seat;
    this.replayed = replayed;
    this.seats = room.seats.map((_, seat) => seat);
    this.#strings = gameStrings(game);
  }

  get isChallenge() {
    return this.room.clock === "leisure";
  }

  /** Whether every seat won, in a game in which they were rivals. */
  get isDraw() {
    const { winners = [], cooperative } = this.view.result ?? {};
    return !cooperative && winners.length > 1 && winners.length === this.seats.length;
  }

  get hasWon() {
    const won = this.me !== null && Boolean(this.view.result?.winners.includes(this.me));
    return won && !this.isDraw && !this.room.aborted;
  }

  /** The number of empty seats. */
  get free() {
    return this.room.seats.filter(({ player, bot }) => !player && !bot).length;
  }

  /** The seats whose players have not yet accepted their invitation. */
  get invited() {
    return this.seats.filter((seat) => this.room.seats[seat].invited);
  }

  get complete() {
    return !this.free && !this.invited.length;
  }

  get joinable() {
    return this.free > 0 && ["open", "playing"].includes(this.view.status);
  }

  /** The human players at the table, other than the viewer. */
  get others() {
    return this.room.seats.flatMap(({ player }, seat) =>
      player && seat !== this.me ? player : [],
    );
  }

  /**
   * Whether to show a seat's player as absent. At a challenge nobody is, because players are not
   * expected to stay connected.
   * @param {number} seat
   */
  isAbsent(seat) {
    const { player, connected, held } = this.room.seats[seat];
    return player !== null && (!connected || held) && !this.isChallenge;
  }

  /** Whether a bot is playing for the viewer. */
  get isHeld() {
    const { seat, status } = this.view;
    return status === "playing" && seat !== null && Boolean(this.room.seats[seat].held);
  }

  /** @param {number} seat */
  name(seat) {
    const { seats } = this.room;
    if (!seats[seat]) return `#${seat + 1}`;
    if (seats[seat].player) return seats[seat].player.name;
    if (!seats[seat].bot) return t("free_seat");
    // Where seats change hands, each bot keeps its seat's number as others come and go.
    if (this.room.drop_in && seats.length > 2) return t("bot.numbered", { number: seat + 1 });
    const bots = this.seats.filter((each) => !seats[each].player && seats[each].bot);
    return bots.length > 1 ? t("bot.numbered", { number: bots.indexOf(seat) + 1 }) : t("bot");
  }

  /**
   * Returns the status shown under a seat's name, such as a bot's level or "disconnected".
   * @param {number} seat
   */
  presence(seat) {
    const { player, bot, connected, held, invited, left } = this.room.seats[seat];
    if (left) return t("seat.left");
    if (!player) return bot ? botLevelName(this.game, bot) : "";
    if (held && this.view.status === "playing") return t("seat.held");
    if (invited) return t("seat.invited");
    // Nobody is expected at a challenge that is over.
    const expected = !this.isChallenge || ["open", "playing"].includes(this.view.status);
    if (!connected && expected) return t(this.isChallenge ? "seat.away" : "seat.disconnected");
    return seat === this.me ? t("seat.you") : "";
  }

  /**
   * Returns a seat with its partners for this hand, as far as the viewer knows them.
   * @param {number} seat
   */
  teamOf(seat) {
    return (this.view.sides ?? this.view.teams)?.find((team) => team.includes(seat)) ?? [seat];
  }

  /**
   * Returns the CSS class for a seat's colour. Partners share one.
   * @param {number} seat
   */
  colour(seat) {
    return `seat-${Math.min(...this.teamOf(seat)) % 9}`;
  }

  /** @param {string} zone */
  spec(zone) {
    return this.room.zones.find(({ name }) => name === zone.split(/[:/]/)[0]);
  }

  /** @param {string} zone */
  zoneLabel(zone) {
    return this.plain(this.spec(zone)?.label ?? asWords(zone.split(/[:/]/)[0]));
  }

  /**
   * Returns a zone's label, with its pile's number and its owner's name if it has one.
   * @param {string} zone
   */
  zoneName(zone) {
    const owner = ownerOf(zone);
    const [, pile] = zone.split("/");
    const label = this.zoneLabel(zone) + (pile ? ` ${Number(pile) + 1}` : "");
    return owner === null ? label : t("zone.owned", { zone: label, name: this.name(owner) });
  }

  /** The name of the zone that is drawn as the viewer's hand, or null if there is none. */
  get hand() {
    const held = this.room.zones.filter(
      (zone) => zone.per_seat && !zone.piles && zone.visible !== "none" && zone.layout !== "none",
    );
    const spec =
      held.find(({ layout }) => layout === "fan") ?? held.find((it) => it.visible === "owner");
    return spec && this.view.seat !== null ? `${spec.name}:${this.view.seat}` : null;
  }

  /**
   * Returns a seat's infos with the score first, or the table's infos if `seat` is null.
   * @param {number | null} seat
   */
  infos(seat) {
    /** @param {string} name */
    const sortKey = (name) => (name === `score:${seat}` ? 0 : 1);
    return Object.entries(this.view.infos)
      .filter(([name]) => ownerOf(name) === seat)
      .sort(([one], [other]) => sortKey(one) - sortKey(other))
      .map(([name, value]) => ({
        name,
        label: this.plain(this.room.labels[name] ?? asWords(name.replace(/:\d+$/, ""))),
        value,
      }));
  }

  /** @param {number} seat */
  badges(seat) {
    return Object.values(this.view.decorations[seat] ?? {});
  }

  /**
   * Every show and sheet, except the shows that arrange the viewer's hand.
   * @returns {Note[]}
   */
  get notes() {
    const shows = Object.values(this.view.shows ?? {}).filter(({ style }) => style !== "hand");
    return [...shows, ...Object.values(this.view.sheets ?? {})];
  }

  /**
   * Formats a game's text as a string, with cards and suits as symbols.
   * @param {unknown} words
   */
  plain(words) {
    return formatParts(words, this.#strings, (value, style) => this.#short(value, style)).join("");
  }

  /**
   * Formats a game's text for a screen reader, with cards and suits named in full.
   * @param {unknown} words
   */
  spoken(words) {
    return formatParts(words, this.#strings, (value, style) => {
      if (style === "card") return `${cardName(String(value), this.game)},`;
      return style === "suit" && isDrawnSuit(String(value))
        ? t(`suit.${value}`)
        : this.#short(value, style);
    })
      .join("")
      .replace(/,(?=[.,]|$)/g, "");
  }

  /**
   * Formats a game's text as DOM children, with names in bold, and cards and suits in colour.
   * @param {unknown} words
   */
  rich(words) {
    const parts = formatParts(words, this.#strings, (value, style) => this.#styled(value, style));
    return parts.flatMap((part) => (typeof part === "string" ? this.#withSuitsDrawn(part) : part));
  }

  /** Colours the suit signs that a game has typed straight into its text. @param {string} text */
  #withSuitsDrawn(text) {
    return text.split(/(?<![\p{L}\p{N}])([♠♥♦♣])\uFE0E?/u).map((piece) => {
      const suit = Object.keys(SUIT_SYMBOLS).find((each) => SUIT_SYMBOLS[each][0] === piece);
      return suit ? this.#styled(suit, "suit") : piece;
    });
  }

  /** @param {unknown} value @param {string} style */
  #styled(value, style) {
    const text = this.#short(value, style);
    if (style === "seat") return el("bdi", {}, text);
    if (style !== "card" && style !== "suit") return text;
    const colour = style === "suit" ? `ink-${value}` : colourClass(String(value), this.game);
    const index =
      style === "suit" ? { rank: "", suit: String(value) } : cardIndex(String(value), this.game);
    const signs = index ? [index.rank, suitSign(index.suit)] : [text];
    return el("span", { class: `card-symbol ${colour}` }, ...signs);
  }

  /** @param {unknown} value @param {string} style */
  #short(value, style) {
    const text = String(value);
    if (style === "seat" && typeof value === "number") return this.name(value);
    if (style === "suit")
      return ITALIAN_SUITS.includes(text) ? t(`suit.${text}`) : (SUIT_SYMBOLS[text] ?? text);
    if (style !== "card") return text;
    const index = cardIndex(text, this.game);
    const symbol = index && SUIT_SYMBOLS[index.suit];
    return symbol ? index.rank + symbol : cardName(text, this.game);
  }
}
