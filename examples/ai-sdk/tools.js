// Ordinary AI SDK tools. They know nothing of Assent.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { tool } from "ai";
import { z } from "zod";

const read = () => (existsSync("notes.json") ? JSON.parse(readFileSync("notes.json")) : []);
const write = (notes) => writeFileSync("notes.json", JSON.stringify(notes, null, 2));

export const tools = {
  list_notes: tool({
    description: "Gives every note.",
    inputSchema: z.object({}),
    execute: read,
  }),

  add_note: tool({
    description: "Saves a new note.",
    inputSchema: z.object({ title: z.string(), text: z.string() }),
    execute(note) {
      write([...read(), note]);
      return "Saved.";
    },
  }),

  delete_note: tool({
    description: "Deletes the notes with this title.",
    inputSchema: z.object({ title: z.string() }),
    execute({ title }) {
      write(read().filter((note) => note.title !== title));
      return "Deleted.";
    },
  }),

  // The catalogue marks it as a questions tool, so its result is the person's answers.
  ask_user: tool({
    description: "Asks the person, when you cannot tell what they want.",
    inputSchema: z.object({
      questions: z.array(
        z.object({
          id: z.string(),
          prompt: z.string(),
          type: z.enum(["single_select", "multi_select", "text"]),
          options: z.array(z.object({ label: z.string() })).optional(),
        }),
      ),
    }),
  }),
};
