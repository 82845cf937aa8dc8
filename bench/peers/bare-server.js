// The most that a Fastify route can do: it sends the bytes of a file, from memory.
import { readFileSync } from "node:fs";
import Fastify from "fastify";

const bytes = readFileSync(process.argv[2]);
const app = Fastify();
app.get("/assistant/tools/", (_request, reply) => void reply.type("application/json").send(bytes));
console.log(`listening on ${await app.listen({ host: "127.0.0.1", port: 0 })}`);
