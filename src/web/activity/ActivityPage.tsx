import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { may, useSession } from "../session/session.js";
import { Select } from "../ui/Field.js";
import { Loaded } from "../ui/Loaded.js";
import { Page } from "../ui/Page.js";
import { CallLog } from "./CallLog.js";
import { Changes } from "./Changes.js";
import { Chart } from "./Chart.js";
import { OftenApproved } from "./OftenApproved.js";

const periods = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days" };

export function ActivityPage() {
  const { assent, me } = useSession();
  const [days, setDays] = useState(30);
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const activity = useQuery({
    queryKey: ["activity", days],
    queryFn: () => assent.activity.get({ days, time_zone }),
    placeholderData: keepPreviousData,
    refetchInterval: 15_000,
  });
  const period = (
    <Select
      aria-label="Period"
      options={periods}
      value={days}
      onChange={(event) => setDays(Number(event.target.value))}
    />
  );
  return (
    <Page
      title="Activity"
      about="What the assistant did, and who let it."
      actions={
        may.readChanges(me) && (
          <a className="button" href="#changes">
            Go to changes
          </a>
        )
      }
    >
      <Loaded query={activity}>
        {({ days: counts, often_approved }) => (
          <>
            <Chart days={counts} control={period} />
            {often_approved.length > 0 && <OftenApproved tools={often_approved} />}
          </>
        )}
      </Loaded>
      <CallLog />
      {may.readChanges(me) && <Changes />}
    </Page>
  );
}
