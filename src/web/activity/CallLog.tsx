import { keepPreviousData, useMutation } from "@tanstack/react-query";
import { Download, History, SearchX } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Assent, Call, CallQuery } from "../../client/index.js";
import { Arguments } from "../approvals/Arguments.js";
import { Aftermath, Origin, Summary } from "../approvals/CallDetails.js";
import { accountOf, inItsTense, statuses } from "../approvals/wording.js";
import { useSession } from "../session/session.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Refusal } from "../ui/Loaded.js";
import { Badge } from "../ui/Notice.js";
import { Empty, Section } from "../ui/Page.js";
import { PagedList } from "../ui/PagedList.js";
import { usePages } from "../ui/use-pages.js";
import { FilterBar } from "./FilterBar.js";
import { useFilters } from "./filters.js";
import { GrantMakers } from "./GrantMakers.js";

export function CallLog() {
  const { assent } = useSession();
  const filters = useFilters();
  const log = usePages({
    // A rare filter may read the whole ledger, so only the plain list keeps itself up to date.
    queryKey: filters.any ? ["filtered log", filters.query] : ["calls", "log"],
    fetchPage: (cursor) => assent.calls.list({ ...filters.query, limit: 25, cursor }),
    items: (page) => page.calls,
    placeholderData: keepPreviousData,
    // A call that never asks makes no event.
    refetchInterval: filters.any ? undefined : 5000,
  });
  const csv = useMutation({ mutationFn: () => download(assent, filters.query) });
  const exportButton = (
    <button type="button" className="button" disabled={csv.isPending} onClick={() => csv.mutate()}>
      <Download /> {csv.isPending ? "Exporting…" : "Export CSV"}
    </button>
  );
  return (
    <Section title="Calls" actions={exportButton}>
      <Refusal error={csv.error} />
      <FilterBar filters={filters} />
      <PagedList
        query={log}
        empty={
          filters.any ? (
            <Empty icon={SearchX} title="No call matches" about="Names must match exactly." />
          ) : (
            <Empty
              icon={History}
              title="No calls yet"
              about="Every call is listed here, whether it ran or not."
            />
          )
        }
        row={(call) => <Entry key={call.id} call={call} />}
      />
    </Section>
  );
}

function Entry({ call }: { call: Call }) {
  const [open, setOpen] = useState(false);
  const [status, tone] = statuses[call.status];
  return (
    <li>
      <details className="entry" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="row">
          <span>
            <span className="tool-label">
              <Verbatim text={inItsTense(call)} />
            </span>{" "}
            {call.user && (
              <span className="hint">
                for <Verbatim text={call.user} />
              </span>
            )}
          </span>
          <span className="hint">
            <Verbatim text={accountOf(call)} />
          </span>
          <Badge tone={tone}>{status}</Badge>
          <Moment time={call.created_at} />
        </summary>
        {open && (
          <div className="card-body stack">
            <Origin call={call} />
            <GrantMakers call={call} />
            <Summary call={call} />
            <Arguments caption="Input" values={call.input} />
            <Aftermath call={call} />
            <Link href={`/approvals/${call.id}`}>Open this call</Link>
          </div>
        )}
      </details>
    </li>
  );
}

/** A plain link cannot carry the key, so the file is fetched and then handed to the browser. */
async function download(assent: Assent, query: CallQuery) {
  const file = await new Response(await assent.calls.csv(query)).blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "calls.csv";
  link.click();
  URL.revokeObjectURL(link.href);
}
