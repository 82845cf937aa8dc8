import { type ReactNode } from "react";
import type { Activity } from "../../client/index.js";
import { formatCount, formatDay, formatNumber } from "../text/format.js";

type Day = Activity["days"][number];

const series = ["allowed", "asked", "denied"] as const;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const totalOf = (day: Day) => sum(series.map((name) => day[name]));

const describe = (day: Day) =>
  `${formatDay(day.day)}: ${series.map((name) => `${formatNumber(day[name])} ${name}`).join(", ")}`;

export function Chart({ days, control }: { days: Day[]; control: ReactNode }) {
  const most = Math.max(...days.map(totalOf));
  const marks = [days[0], days[days.length >> 1], days.at(-1)];
  const busyDays = days.filter(totalOf).map(describe).join("; ");
  return (
    <section className="panel chart stack" aria-label="Calls by day">
      <div className="cluster">
        <dl className="totals grow">
          {series.map((name) => (
            <div key={name} className={name}>
              <dt className="hint">{name}</dt>
              <dd>{formatNumber(sum(days.map((day) => day[name])))}</dd>
            </div>
          ))}
        </dl>
        {control}
      </div>
      <div>
        <p className="axis">
          {most > 0 ? `${formatCount(most, "call")} a day` : "No calls in this period"}
        </p>
        {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- The picture is made of elements. */}
        <div className="bars" role="img" aria-label={`Chart of calls by day. ${busyDays}`}>
          {days.map((day) => (
            <div key={day.day} title={describe(day)}>
              {series
                .filter((name) => day[name] > 0)
                .map((name) => (
                  <span
                    key={name}
                    className={name}
                    style={{ height: `${(100 * day[name]) / most}%` }}
                  />
                ))}
            </div>
          ))}
        </div>
        <p className="axis" aria-hidden>
          {marks.map((day, index) => day && <span key={index}>{formatDay(day.day)}</span>)}
        </p>
      </div>
    </section>
  );
}
