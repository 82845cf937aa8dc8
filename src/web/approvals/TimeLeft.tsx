import { useEffect, useState } from "react";
import { formatDuration, formatFullMoment } from "../text/format.js";

/** Only informs. Whether a call has expired is for the server's clock to say. */
export function TimeLeft({ until }: { until: string | null }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  if (until === null) return <span className="hint">No time limit</span>;
  const left = Date.parse(until) - now;
  return (
    <time
      className={left < 300_000 ? "note" : "hint"}
      dateTime={until}
      title={`Expires ${formatFullMoment(until)}`}
    >
      {left > 0 ? `${formatDuration(left)} left` : "No time left"}
    </time>
  );
}
