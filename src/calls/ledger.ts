import { createSecretKey, type KeyObject } from "node:crypto";
import type { Permissions } from "../permissions/permissions.js";
import type { PublicUrl } from "./call-events.js";
import { type Cards, createCards } from "./card.js";
import { createExpirer } from "./expire.js";
import { createFinder, type FindCall } from "./find.js";
import { createFinisher, type FinishCall } from "./finish.js";
import { createMover, type MoveCall } from "./move.js";
import { createRecorder, type RecordCall } from "./record.js";
import { createMask, type Mask } from "./secrets.js";
import { createWaiters, type Waiters } from "./waiters.js";

/** What the operations on calls depend on. */
export interface Ledger extends Permissions {
  publicUrl: PublicUrl;
  /** Aborts when the server begins to stop: held requests then answer at once. */
  shutdown: AbortSignal;
  /** Keys the hash that binds a call to its secret arguments. */
  hashKey: KeyObject;
  mask: Mask;
  cards: Cards;
  findCall: FindCall;
  recordCall: RecordCall;
  moveCall: MoveCall;
  finishCall: FinishCall;
  expireOverdue: () => Promise<void>;
  waiters: Waiters;
}

export async function openLedger(
  permissions: Permissions,
  publicUrl: PublicUrl,
  shutdown: AbortSignal,
): Promise<Ledger> {
  const { database, feed, catalog } = permissions;
  const { hash_key } = await database.prisma.instance.findFirstOrThrow();
  const expireOverdue = createExpirer(permissions, publicUrl);
  return {
    ...permissions,
    publicUrl,
    shutdown,
    hashKey: createSecretKey(hash_key, "utf8"),
    mask: createMask(catalog),
    cards: createCards(),
    findCall: createFinder(database, expireOverdue),
    recordCall: createRecorder(permissions, publicUrl),
    moveCall: createMover(permissions, publicUrl),
    finishCall: createFinisher(database),
    expireOverdue,
    waiters: createWaiters(feed, shutdown),
  };
}
