import { batched } from "../database/batched.js";
import type { Database } from "../database/open.js";
import type { CallRow } from "./row.js";

export interface Report extends Pick<CallRow, "id" | "workspace" | "status" | "error"> {
  /** If given, the call must have been made for this user. */
  user: string | undefined;
  reported_by: string;
}

/** Resolves with the call, or with undefined if there is no such call that awaits its outcome. */
export type FinishCall = (report: Report) => Promise<CallRow | undefined>;

// Of two reports on one call, one finds the row, and its ticket says which. `IS NOT DISTINCT FROM`
// can use no index, so each call is found by its id whatever the planner believes of workspaces.
const UPDATE = `
  UPDATE calls SET status = report.status, error = report.error, reported_by = report.reported_by
  FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[])
    WITH ORDINALITY AS report (id, workspace, "user", status, error, reported_by, ticket)
  WHERE calls.id = report.id AND calls.workspace IS NOT DISTINCT FROM report.workspace
    AND (report."user" IS NULL OR calls."user" = report."user")
    AND calls.released_at IS NOT NULL AND calls.reported_by IS NULL
  RETURNING calls.*, ticket::int`;

const COLUMNS = ["id", "workspace", "user", "status", "error", "reported_by"] as const;

/** An outcome follows nearly every submit, so outcomes share their commits too. */
export const createFinisher = ({ pool }: Database): FinishCall =>
  batched(
    async (reports: Report[]) => {
      const { rows } = await pool.query<CallRow & { ticket: number }>(
        UPDATE,
        COLUMNS.map((column) => reports.map((report) => report[column])),
      );
      const byTicket = new Map(rows.map((row) => [row.ticket, row]));
      return reports.map((_, index) => byTicket.get(index + 1));
    },
    { maxItems: 100 },
  );
