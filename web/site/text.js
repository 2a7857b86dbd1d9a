import { settings } from "./settings.js";

const PLACEHOLDER = /\{(\w+)(?::(\w+))?\}/g;

let language = "en";
let available = ["en"];
/** @type {Templates} */
let templates = {};

export const languages = () => available;
export const currentLanguage = () => language;

/** The language with the reader's own region, for dates and numbers. */
export function currentLocale() {
  return navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
}

/** @param {string} name */
const readStrings = async (name) => (await fetch(`strings/${name}.json`)).json();

export async function loadLanguage() {
  const [listed, english] = await Promise.all([readStrings("index"), readStrings("en")]);
  available = listed;
  const wanted = [settings.language, ...navigator.languages];
  const codes = wanted.flatMap((tag) => [tag, tag.split("-")[0]]);
  language = codes.find((code) => available.includes(code)) ?? "en";
  templates = { ...english, ...(language === "en" ? {} : await readStrings(language)) };
  document.documentElement.lang = language;
}

/** A language's name, in that language. @param {string} code */
export function languageName(code) {
  return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
}

/** The interface's own text. @param {string} key @param {Record<string, unknown>} args */
export function t(key, args = {}) {
  return spell({ key, args }, templates, String).join("");
}

/** @param {string} key */
export const isTranslated = (key) => Object.hasOwn(templates, key);

/** Interface text as a phrase, to be spelt out later like a game's. @returns {Phrase} */
export function phrase(/** @type {string} */ key, args = {}) {
  return { key: /** @type {string} */ (templateFor({ key, args }, templates)), args };
}

/** @param {Game} game @returns {Templates} */
export function stringsOf(game) {
  return { ...game.strings.en, ...game.strings[language] };
}

/** A game's text that names no seat or card. @param {Game} game @param {Words} words */
export function gameText(game, words) {
  return spell(words, stringsOf(game), String).join("");
}

/** @param {Phrase} words @param {Templates} strings */
function templateFor({ key, args = {} }, strings) {
  const template = Object.hasOwn(strings, key) ? strings[key] : key;
  if (typeof template === "string") return template;
  const form = new Intl.PluralRules(language).select(Number(args.count));
  return template[form] ?? template.other ?? key;
}

/**
 * Spell out a text in pieces. `styled` draws a placeholder that has a style, such as `{x:card}`.
 * @template Piece
 * @param {unknown} value @param {Templates} strings
 * @param {(value: unknown, style: string) => Piece} styled @param {string} [style]
 * @returns {(string | Piece)[]}
 */
export function spell(value, strings, styled, style) {
  if (Array.isArray(value)) {
    const joint = style === "card" ? " " : ", ";
    return value.flatMap((item) => [joint, ...spell(item, strings, styled, style)]).slice(1);
  }
  if (value === null || typeof value !== "object") {
    if (style) return [styled(value, style)];
    if (typeof value === "boolean") return [t(value ? "yes" : "no")];
    const fraction = typeof value === "number" && !Number.isInteger(value);
    return [fraction ? value.toLocaleString(language) : String(value ?? "")];
  }
  const words = /** @type {Phrase} */ (value);
  const template = templateFor(words, strings) ?? "";
  const pieces = [];
  let done = 0;
  for (const found of template.matchAll(PLACEHOLDER)) {
    if (!words.args || !Object.hasOwn(words.args, found[1])) continue;
    pieces.push(template.slice(done, found.index));
    pieces.push(...spell(words.args[found[1]], strings, styled, found[2]));
    done = found.index + found[0].length;
  }
  return [...pieces, template.slice(done)];
}

/** A bot level in words. A game may bring levels of its own. */
export function levelName(/** @type {Game} */ game, /** @type {string} */ level) {
  return isTranslated(`level.${level}`) ? t(`level.${level}`) : gameText(game, { key: level });
}

/** A game's name, or its id if it is no longer installed. @param {Game[]} games @param {string} id */
export function gameName(games, id) {
  const game = games.find((each) => each.id === id);
  return game ? gameText(game, game.name) : id;
}
