import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import type { Caller } from "../access/principal.js";
import { Call, type CallList, type CallQuery } from "../contract/calls.js";
import { limits } from "../contract/limits.js";
import type { Ledger } from "./ledger.js";
import { listCalls } from "./read.js";

const columns = Object.keys(Call.properties);

/** Every call that matches, a page at a time, so that memory does not grow with the export. */
export async function exportCalls(
  ledger: Ledger,
  caller: Caller,
  query: CallQuery,
): Promise<Readable> {
  const read = (cursor: string | undefined) =>
    listCalls(ledger, caller.principal, { ...query, cursor, limit: limits.pageSize });

  async function* lines(page: CallList): AsyncGenerator<string> {
    yield toCsv(page.calls, true);
    while (page.next_cursor !== null) {
      page = await read(page.next_cursor);
      await caller.recheck();
      yield toCsv(page.calls, false);
    }
  }

  // The first page is read before the response begins, so that its failure is still a problem.
  return Readable.from(lines(await read(query.cursor)), { objectMode: false });
}

const toCsv = (calls: Call[], header: boolean) =>
  stringify(calls, {
    columns,
    header,
    escape_formulas: true,
    record_delimiter: "windows",
    // A spreadsheet may take any of these for the end of a cell, and what follows for a formula.
    quoted_match: /[\n\r\t;]/,
    cast: { boolean: String },
  });
