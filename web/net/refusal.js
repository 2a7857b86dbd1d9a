import { toast } from "../site/notices.js";
import { isTranslated, t } from "../site/text.js";

/** The site's "no", with a message in the player's language. */
export class Refusal extends Error {
  /** @param {ErrorMessage} answer */
  constructor(answer) {
    const key = `refusal.${answer.reason}`;
    super(isTranslated(key) ? t(key, answer.details) : answer.message);
    this.answer = answer;
  }
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}
