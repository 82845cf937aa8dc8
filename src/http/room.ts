import type { ServerResponse } from "node:http";
import { getHeapStatistics } from "node:v8";
import { Problem } from "../contract/problem.js";

const MiB = 2 ** 20;
const WHOLE_ROOM = Math.min(384 * MiB, getHeapStatistics().heap_size_limit / 4);
const WORKSPACE_SHARE = WHOLE_ROOM / 3;
const ANONYMOUS_SHARE = 8 * MiB;

/** The memory that the requests under way may hold, of which no workspace gets more than a share. */
export class Room {
  used = 0;
  /** Requests with no credential count as one workspace. */
  readonly #byWorkspace = new Map<string | undefined, number>();

  /** The last to come in may overfill it, so that no request is too large ever to be served. */
  isOpenTo(workspace: string | undefined): boolean {
    const share = workspace === undefined ? ANONYMOUS_SHARE : WORKSPACE_SHARE;
    return (this.#byWorkspace.get(workspace) ?? 0) < share && this.used < WHOLE_ROOM;
  }

  add(workspace: string | undefined, bytes: number): void {
    const own = (this.#byWorkspace.get(workspace) ?? 0) + bytes;
    if (own === 0) this.#byWorkspace.delete(workspace);
    else this.#byWorkspace.set(workspace, own);
    this.used += bytes;
  }
}

/** One request's part of the room. It is given back when the response ends. */
export class Claim {
  #bytes = 0;

  constructor(
    readonly room: Room,
    readonly workspace: string | undefined,
    readonly response: ServerResponse,
  ) {}

  /** Returns the 503 to answer with, if there is no room. */
  take(bytes: number): Problem | undefined {
    const { room, workspace, response } = this;
    if (response.req.socket.destroyed || !room.isOpenTo(workspace)) {
      return new Problem("overloaded", "Too many large or waiting requests. Try again shortly.");
    }
    if (this.#bytes === 0) this.#giveBackAtEnd();
    this.#bytes += bytes;
    room.add(workspace, bytes);
    return undefined;
  }

  #giveBackAtEnd(): void {
    // A response that waits behind another on its connection is not told when that closes.
    const ends = this.response.socket ? [this.response] : [this.response, this.response.req.socket];
    const giveBack = () => {
      for (const end of ends) end.off("close", giveBack);
      this.room.add(this.workspace, -this.#bytes);
      this.#bytes = 0;
    };
    for (const end of ends) end.on("close", giveBack);
  }
}
