// The most that a Fastify route can do: it sends the bytes of a file, from memory.
// Each file of the folder has the name of the key that gets it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Fastify from "fastify";

const folder = process.argv[2];
const lists = new Map(readdirSync(folder).map((key) => [key, readFileSync(join(folder, key))]));
const app = Fastify();
app.get("/assistant/tools/", ({ headers }, reply) => {
  void reply.type("application/json").send(lists.get(headers["x-api-key"]));
});
console.log(`listening on ${await app.listen({ host: "127.0.0.1", port: 0 })}`);
