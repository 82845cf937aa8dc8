// Writes test/backup/fixtures/VERSION from the built server. Run it for each release, and never
// change the fixture of one that is out: every later version must open it.
import { startVitest } from "vitest/node";

await startVitest("test", [], { include: ["test/backup/write-fixture.ts"], watch: false });
