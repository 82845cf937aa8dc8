import { visible } from "../text.js";

/** Standard output is the protocol's alone. MCP clients keep standard error as the server's log. */
export function log(text: string): void {
  console.error(`assent proxy: ${visible(text.slice(0, 2000))}`);
}
