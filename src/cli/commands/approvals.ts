import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { type Assent, AssentError, type Role } from "../../client/index.js";
import { visible } from "../../text.js";
import { type Ask, decide } from "../card-dialogue.js";
import { card, settledLine } from "../card.js";
import { connect, withConnection } from "../connection.js";
import { type PendingCard, pendingCards } from "../pending-cards.js";
import { jsonLine } from "../terminal.js";

export function define(command: Command): void {
  withConnection(command)
    .addHelpText("after", "\nWith --json it asks nothing, and prints each card as a line of JSON.")
    .action(async () => {
      const { assent, json } = connect(command);
      const { role, workspace } = await assent.me();
      if (json) return printCards(assent);
      if (role !== "admin" && role !== "member") {
        throw new Error(`A ${role} key cannot answer cards. Use an admin's or a member's.`);
      }
      console.log(visible(`Answering the cards of the workspace ${workspace}. Ctrl+C ends.`));
      await answerCards(assent, role);
    });
}

function onConnection(connected: boolean) {
  console.error(connected ? "Connected again." : "\nThe connection is lost. Trying again.");
}

async function printCards(assent: Assent) {
  const watch = { signal: new AbortController().signal, onIdle() {}, onConnection };
  for await (const { call } of pendingCards(assent, watch)) {
    console.log(jsonLine(call));
  }
}

async function answerCards(assent: Assent, role: Role) {
  const terminal = createInterface({
    input: process.stdin,
    output: process.stdout,
    historySize: 0,
  });
  const closed = new AbortController();
  const { signal } = closed;
  terminal.on("close", () => closed.abort());

  const askUntil =
    (end: AbortSignal): Ask =>
    (prompt) => {
      // What was typed before the prompt is no answer to it.
      if (terminal.line) terminal.write(null, { ctrl: true, name: "e" });
      if (terminal.line) terminal.write(null, { ctrl: true, name: "u" });
      return terminal.question(prompt, { signal: end });
    };

  async function answer({ call, settled }: PendingCard) {
    console.log(`\n${"─".repeat(60)}\n${card(call)}`);
    const ask = askUntil(AbortSignal.any([signal, settled]));
    for (;;) {
      try {
        const resolution = await decide(call, role, ask);
        if (resolution) console.log(settledLine(await assent.calls.resolve(call.id, resolution)));
        return;
      } catch (error) {
        if (error instanceof AssentError && error.status !== 401) {
          console.log(visible(error.message));
          if (error.status === 404 || error.status === 409) return;
        } else if (settled.aborted && !signal.aborted) {
          // Moving on unasked would turn an answer meant for this card on the next.
          const status = visible(String(settled.reason));
          await askUntil(signal)(`\nSettled elsewhere: ${status}. Press Enter to go on. `);
          return;
        } else throw error;
      }
    }
  }

  const onIdle = () => console.log("\nWaiting for cards.");
  try {
    for await (const pending of pendingCards(assent, { signal, onIdle, onConnection })) {
      await answer(pending);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    terminal.close();
  }
}
