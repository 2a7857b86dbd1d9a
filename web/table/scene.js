import { inkOf } from "../cards/face.js";
import { cardName, isOrdinary, rankSign, SUIT_SIGNS } from "../cards/names.js";
import { el } from "../site/dom.js";
import { levelName, spell, stringsOf, t } from "../site/text.js";

/** The seat that a name such as `hand:2` belongs to, or null. @param {string} name */
export function ownerOf(name) {
  const found = /:(\d+)$/.exec(name);
  return found && Number(found[1]);
}

/** One moment at a table, and how to put any part of it into words. */
export class Scene {
  #strings;

  /** @param {Game} game @param {Room} room @param {View} view */
  constructor(game, room, view, replayed = false) {
    this.game = game;
    this.room = room;
    this.view = view;
    /** The viewer's own seat. In a replay they only look over its player's shoulder. */
    this.me = replayed ? null : view.seat;
    this.seats = room.seats.map((_, seat) => seat);
    this.#strings = stringsOf(game);
  }

  get isChallenge() {
    return this.room.clock === "leisure";
  }

  /** How many seats nobody has taken. */
  get free() {
    return this.room.seats.filter(({ player, bot }) => !player && !bot).length;
  }

  /** The seats whose players have yet to accept. */
  get invited() {
    return this.seats.filter((seat) => this.room.seats[seat].invited);
  }

  get complete() {
    return !this.free && !this.invited.length;
  }

  get joinable() {
    return this.free > 0 && ["open", "playing"].includes(this.view.status);
  }

  /** The people at the table, but for the viewer. */
  get others() {
    return this.room.seats.flatMap(({ player }, seat) =>
      player && seat !== this.me ? player : [],
    );
  }

  /** Whether a player is missed. Nobody is expected to stay at a challenge. @param {number} seat */
  isAbsent(seat) {
    const { player, connected, held } = this.room.seats[seat];
    return player !== null && (!connected || held) && !this.isChallenge;
  }

  /** @param {number} seat */
  name(seat) {
    const { seats } = this.room;
    if (!seats[seat]) return `#${seat + 1}`;
    if (seats[seat].player) return seats[seat].player.name;
    if (!seats[seat].bot) return t("free_seat");
    const bots = this.seats.filter((each) => !seats[each].player && seats[each].bot);
    return bots.length > 1 ? t("bot.numbered", { number: bots.indexOf(seat) + 1 }) : t("bot");
  }

  /** What else there is to know about whoever sits here. @param {number} seat */
  presence(seat) {
    const { player, bot, connected, held, invited } = this.room.seats[seat];
    if (!player) return bot ? levelName(this.game, bot) : "";
    if (held && this.view.status === "playing") return t("seat.held");
    if (invited) return t("seat.invited");
    if (!connected) return t(this.isChallenge ? "seat.away" : "seat.disconnected");
    return seat === this.me ? t("seat.you") : "";
  }

  /** @param {number} seat */
  teamOf(seat) {
    return this.view.teams?.find((team) => team.includes(seat)) ?? [seat];
  }

  /** Partners share a colour. @param {number} seat */
  colour(seat) {
    return `seat-${Math.min(...this.teamOf(seat)) % 6}`;
  }

  /** @param {string} zone */
  spec(zone) {
    return this.room.zones.find(({ name }) => name === zone.split(":")[0]);
  }

  /** @param {string} zone */
  zoneLabel(zone) {
    return this.plain(this.spec(zone)?.label ?? zone.split(":")[0]);
  }

  /** A zone's label, with whose it is. @param {string} zone */
  zoneName(zone) {
    const owner = ownerOf(zone);
    const label = this.zoneLabel(zone);
    return owner === null ? label : t("zone.owned", { zone: label, name: this.name(owner) });
  }

  /** The zone that the viewer holds in front of them, if the game has one. */
  get hand() {
    const held = this.room.zones.filter((zone) => zone.per_seat && zone.visible !== "none");
    const spec =
      held.find(({ layout }) => layout === "fan") ?? held.find((it) => it.visible === "owner");
    return spec && this.view.seat !== null ? `${spec.name}:${this.view.seat}` : null;
  }

  /** A seat's infos, or with null the table's. The score comes first. @param {number | null} seat */
  infos(seat) {
    /** @param {string} name */
    const place = (name) => (name === `score:${seat}` ? 0 : 1);
    return Object.entries(this.view.infos)
      .filter(([name]) => ownerOf(name) === seat)
      .sort(([one], [other]) => place(one) - place(other))
      .map(([name, value]) => ({
        label: this.plain(this.room.labels[name] ?? name.replace(/:\d+$/, "")),
        value,
      }));
  }

  /** @param {number} seat */
  badges(seat) {
    return Object.values(this.view.decorations[seat] ?? {});
  }

  /** Every show and sheet, but for those that arrange the viewer's hand. @returns {Note[]} */
  get notes() {
    const shows = Object.values(this.view.shows ?? {}).filter(({ style }) => style !== "hand");
    return [...shows, ...Object.values(this.view.sheets ?? {})];
  }

  /** @param {unknown} words */
  plain(words) {
    return spell(words, this.#strings, (value, style) => this.#short(value, style)).join("");
  }

  /** With cards and suits named in full. @param {unknown} words */
  spoken(words) {
    return spell(words, this.#strings, (value, style) => {
      if (style === "card") return `${cardName(String(value), this.game)},`;
      return style === "suit" ? t(`suit.${value}`) : this.#short(value, style);
    })
      .join("")
      .replace(/,(?=[.,]|$)/g, "");
  }

  /** With names in bold, and cards and suits in their colours. @param {unknown} words */
  rich(words) {
    return spell(words, this.#strings, (value, style) => {
      const text = this.#short(value, style);
      if (style === "seat") return el("bdi", {}, text);
      if (style !== "card" && style !== "suit") return text;
      const ink = style === "suit" ? `ink-${value}` : inkOf(String(value), this.game);
      return el("span", { class: `sign ${ink}` }, text);
    });
  }

  /** @param {unknown} value @param {string} style */
  #short(value, style) {
    const text = String(value);
    if (style === "seat" && typeof value === "number") return this.name(value);
    if (style === "suit") return SUIT_SIGNS[text] ?? text;
    if (style !== "card") return text;
    return isOrdinary(text) ? rankSign(text) + SUIT_SIGNS[text[1]] : cardName(text, this.game);
  }
}
