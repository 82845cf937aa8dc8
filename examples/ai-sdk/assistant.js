// A notes assistant that keeps nothing in memory while a person decides.
//
//   node assistant.js "Note that we need milk"    says something
//   node assistant.js                             goes on, once the cards are answered
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, stepCountIs } from "ai";
import { createClient } from "assent-client";
import { gateTools, resume } from "assent-client/ai-sdk";
import { tools } from "./tools.js";

const {
  ASSENT_URL = "http://127.0.0.1:8080",
  ASSENT_KEY,
  MODEL_URL,
  MODEL_KEY,
  MODEL,
} = process.env;
if (!ASSENT_KEY || !MODEL_URL || !MODEL) exit("Set ASSENT_KEY, MODEL_URL and MODEL.");

const assent = createClient({ url: ASSENT_URL, key: ASSENT_KEY });
const model = createOpenAICompatible({ name: "model", baseURL: MODEL_URL, apiKey: MODEL_KEY })(
  MODEL,
);

const chat = existsSync("chat.json")
  ? JSON.parse(readFileSync("chat.json"))
  : { id: randomUUID(), messages: [] };
const thread = { thread_id: chat.id };

async function reply(messages) {
  const { text, response } = await generateText({
    model,
    system: "You keep the person's notes. If a tool is refused, say so and do not try again.",
    messages,
    tools: gateTools(assent, tools, thread),
    stopWhen: stepCountIs(10),
  });
  chat.messages = [...messages, ...response.messages];
  writeFileSync("chat.json", JSON.stringify(chat, null, 2));
  if (text) console.log(text);
}

/** Goes on past the cards that have been answered, and gives those that still wait. */
async function catchUp() {
  for (;;) {
    const { pending, messages } = await resume(assent, chat.messages, thread);
    if (messages === chat.messages) return pending;
    await reply(messages);
  }
}

function exit(message) {
  console.error(message);
  process.exit(1);
}

const prompt = process.argv.slice(2).join(" ");
let pending = await catchUp();
if (prompt && pending.length > 0) exit("Answer the open cards before you say more.");
if (prompt) {
  await reply([...chat.messages, { role: "user", content: prompt }]);
  pending = await catchUp();
}
for (const call of pending) console.log(`Waiting for you: ${call.action_label} ${call.url ?? ""}`);
