import { AssentError } from "../client/error.js";

/** An error's message, and what to do about it at a command line, which the API cannot know. */
export function withAdvice(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const advice = error instanceof AssentError && adviceOn(error);
  return advice ? `${error.message} ${advice}` : error.message;
}

function adviceOn({ code }: AssentError): string | undefined {
  const ownKey = process.env.ASSENT_KEY !== undefined;
  switch (code) {
    case "unreachable":
      return 'Start it with "assent serve", or give its address with --url.';
    case "unauthenticated":
      return ownKey
        ? "It came from ASSENT_KEY."
        : "This operator key is another server's: name the right data folder with --data, or the right server with --url.";
    case "forbidden":
      return ownKey ? "The key came from ASSENT_KEY." : undefined;
    case "not_grantable":
      return '"assent tools" lists the tools and their areas. An area\'s key is family:<area>.';
    default:
      return undefined;
  }
}
