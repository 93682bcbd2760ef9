import { type Text, text } from './text';

/** Nothing is said of a job until it has run this long, and its pace is taken over at least this. */
const LEAST_SECONDS = 3;
/** Stages go at different paces, so only this last share of the time so far counts. */
const RECENT_SHARE = 0.25;

/** A time that is only estimated, to 5 seconds or to the minute. */
export function roughTime(seconds: number): Text {
  if (seconds >= 90) return text`${Math.round(seconds / 60)} min`;
  return text`${Math.max(1, Math.ceil(seconds / 5)) * 5} s`;
}

/** Returns the function that is told a job's progress at clock times, and gives the time left once it can. */
export function estimateTimeLeft(): (done01: number, nowSeconds: number) => Text | undefined {
  const readings: { done01: number; seconds: number }[] = [];
  let start: number | undefined;
  return (done01, nowSeconds) => {
    start ??= nowSeconds;
    readings.push({ done01, seconds: nowSeconds });
    const since = nowSeconds - Math.max(LEAST_SECONDS, RECENT_SHARE * (nowSeconds - start));
    while (readings[1]?.seconds <= since && readings[1].done01 < done01) readings.shift();
    const [from] = readings;
    if (from.seconds > since || from.done01 >= done01 || done01 >= 1) return undefined;
    return roughTime(((1 - done01) * (nowSeconds - from.seconds)) / (done01 - from.done01));
  };
}
