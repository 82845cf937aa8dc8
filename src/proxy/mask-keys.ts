import { MASK } from "../contract/names.js";

const KEY = /assent_(?:operator|key)_[\w-]{43}/g;

/** A file server gives `operator.key` in base64 when it is asked for it as a blob or an image. */
const KEY_FILE = new RegExp(`"${btoa("assent_operator")}[A-Za-z0-9+/]{59,64}={0,2}"`, "g");

/**
 * Hides Assent's keys in a line of JSON. Reads never ask, so a server that can reach the data
 * folder would otherwise hand the model the key that approves its own calls.
 */
export const maskKeys = (json: string): string =>
  json.replace(KEY, MASK).replace(KEY_FILE, `"${btoa(MASK)}"`);
