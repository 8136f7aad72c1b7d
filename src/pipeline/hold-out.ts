import {orRefusal, Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';
import type {Session} from '../domain/session.js';
import type {Host} from '../host/host.js';
import {fittableSpans} from '../identify/identify.js';
import {lengthOf, remainder, totalLength} from '../signal/spans.js';
import {readLogs} from './read-logs.js';

/** A stretch of the log, or the last share of its driving. */
export type HoldOut = Span | {share: number};

/** Seconds of driving that each side of the split must have. */
const LEAST_SECONDS = 4;

/** The session with a part of its longest log moved from the fit to the validation, as explicit cuts. */
export async function withHoldOut(host: Host, session: Session, holdOut: HoldOut): Promise<Session> {
  const recordings = await readLogs(host, session.manoeuvres, session, () => {});
  const driving = recordings.map(recording => orRefusal(() => fittableSpans(recording, session)));
  const seconds = driving.map(spans => (spans instanceof Refusal ? 0 : totalLength(spans)));
  const longest = seconds.indexOf(Math.max(...seconds));
  const [log, {name, duration}, spans] = [session.manoeuvres[longest], recordings[longest], driving[longest]];
  if (spans instanceof Refusal) throw spans;

  let after = 0;
  const first =
    'share' in holdOut && spans.findLast(span => (after += lengthOf(span)) >= holdOut.share * seconds[longest]);
  const part = 'share' in holdOut ? {from: Number((first || spans[0]).from.toFixed(2)), to: Infinity} : holdOut;
  const fitted = totalLength(spans.flatMap(span => remainder(span, [part])));
  if (Math.min(fitted, seconds[longest] - fitted) < LEAST_SECONDS)
    throw new Refusal(
      'time-range',
      `--hold-out leaves ${fitted.toFixed(1)} s of the driving in ${name} to fit and ${(seconds[longest] - fitted).toFixed(1)} s to validate, and each needs ${LEAST_SECONDS} s.`,
      `Hold out another part of its ${duration.toFixed(0)} s, or record a longer log.`,
    );
  const trim = {from: Math.max(part.from, log.trim?.from ?? 0), to: Math.min(part.to, log.trim?.to ?? Infinity)};
  return {
    ...session,
    manoeuvres: session.manoeuvres.with(longest, {...log, exclude: [...(log.exclude ?? []), part]}),
    validation: [...session.validation, {...log, role: undefined, tractionWindow: undefined, trim}],
  };
}
