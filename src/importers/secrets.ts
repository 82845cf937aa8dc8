import type { Argument } from "./arguments.js";
import { vocabulary } from "./vocabulary.js";
import { singular, wordsOf } from "./words.js";

const { credentials, positions } = vocabulary;

const SAYS_POSITION = /\b(paginat|next page|page of results|cursor|continuation)/i;

const SAYS_CREDENTIAL =
  /\b(oauth|authorization code|api key|private key|secret value|value of the secret)\b/i;

/** "apikey", "accesstoken". */
const RUN_TOGETHER =
  /(access|api|app|auth|client|private|refresh|secret|session|user)(?=key|password|secret|token)/i;

function isCredential({ name, path, types, values, description, alternatives }: Argument): boolean {
  if (alternatives.some(({ format }) => format === "password")) return true;

  // An object such as `credentials` is a secret whole. Deeper down, such names are of references.
  const holdsText = types.size === 0 || types.has("string");
  if (values.length > 0 || !(holdsText || (path.length === 1 && types.has("object")))) return false;

  const words = wordsOf(name.replace(RUN_TOGETHER, "$1_")).map((word) =>
    singular(word.replace(/\d+$/, "")),
  );
  if (/^(confirm|confirmation|hash|plain|plaintext)$/.test(words.at(-1) ?? "")) words.pop();
  const last = words.at(-1) ?? "";
  if (/^(code|key|value)$/.test(words.join(" "))) return SAYS_CREDENTIAL.test(description);
  if (last === "token") {
    return !words.some((word) => positions.has(word)) && !SAYS_POSITION.test(description);
  }
  return credentials.has(last) || credentials.has(words.slice(-2).join("_"));
}

/** The top-level arguments that are credentials or hold one. Only a whole argument can be masked. */
export function secretsAmong(all: readonly Argument[], marked: readonly string[] = []): string[] {
  const secret = (argument: Argument) =>
    isCredential(argument) || (argument.path.length === 1 && marked.includes(argument.name));
  return [...new Set(all.filter(secret).flatMap(({ path }) => path[0] ?? []))];
}
