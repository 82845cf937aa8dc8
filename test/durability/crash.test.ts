import { test } from "vitest";
import { useServer } from "../support/server.ts";
import { startTraffic } from "./traffic.ts";

const server = useServer();

test("kill -9 under load loses nothing acknowledged, and releases nothing twice", async () => {
  const traffic = startTraffic([server.workspace().admin]);
  for (let kills = 0; kills < 4; kills++) {
    await traffic.progress();
    await server.restart({ signal: "SIGKILL" });
  }
  await traffic.progress();
  await traffic.verify();
});
