import { formatFullMoment, formatMoment } from "./format.js";

export function Moment({ time }: { time: string }) {
  return (
    <time className="hint" dateTime={time} title={formatFullMoment(time)}>
      {formatMoment(time)}
    </time>
  );
}
