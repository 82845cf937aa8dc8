const numbers = new Intl.NumberFormat("en");

const moments = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});
const fullMoments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });
const days = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export const formatNumber = (value: number) => numbers.format(value);

export const formatCount = (count: number, noun: string) =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

export const formatMoment = (time: string) => moments.format(new Date(time));

export const formatFullMoment = (time: string) => fullMoments.format(new Date(time));

/** The local midnight that begins a `YYYY-MM-DD`. */
export const startOfDay = (day: string) => new Date(`${day}T00:00`);

export const formatDay = (day: string) => days.format(startOfDay(day));

export function formatDuration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 120) return formatCount(seconds, "second");
  if (seconds < 2 * 3600) return formatCount(Math.round(seconds / 60), "minute");
  if (seconds < 2 * 86_400) return formatCount(Math.round(seconds / 3600), "hour");
  return formatCount(Math.round(seconds / 86_400), "day");
}
