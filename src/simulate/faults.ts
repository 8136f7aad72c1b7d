import {Refusal} from '../domain/refusal.js';
import type {Span} from '../domain/series.js';

/** Those of a sensor that reports no status. */
export const SILENT_FAULTS = ['bias', 'scale', 'zero', 'stale', 'dropout'] as const;
const FAULT_KINDS = [...SILENT_FAULTS, 'status'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Something that goes wrong with one signal for a while. `to` is Infinity for one that stays. */
export interface Fault extends Span {
  signal: string;
  kind: FaultKind;
  /** Added (bias, in SI units), multiplied (scale), or reported (status). */
  value: number;
}

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const FORM = new RegExp(String.raw`^(\w+):(\w+)(?:=(${NUMBER}))?@(${NUMBER})(?:\.\.(${NUMBER}))?$`);

/** Reads `SIGNAL:KIND[=VALUE]@FROM[..TO]`, such as `gyro:bias=0.05@12` or `pose:dropout@8..9.5`. */
export function parseFault(text: string, signals: readonly string[], kinds: readonly FaultKind[] = FAULT_KINDS): Fault {
  const refuse = (cause: string): never => {
    throw new Refusal(
      'bad-fault',
      `The fault "${text}" ${cause}.`,
      `Write SIGNAL:KIND[=VALUE]@FROM[..TO] in seconds, such as ${signals[0]}:bias=0.05@12. ` +
        `Signals: ${signals.join(', ')}. Kinds: ${kinds.join(', ')}.`,
    );
  };
  const [, signal, word, value, from, to] = FORM.exec(text.replace(/\s/g, '').toLowerCase()) ?? refuse('is unreadable');
  const kind = kinds.find(known => known === word) ?? refuse(`has the unknown kind ${word}`);
  const needsValue = kind === 'bias' || kind === 'scale';
  if (!signals.includes(signal)) refuse(`has the unknown signal ${signal}`);
  if (needsValue && value === undefined) refuse('needs a value');
  if (!needsValue && kind !== 'status' && value !== undefined) refuse('takes no value');
  const fault = {signal, kind, value: Number(value ?? 1), from: Number(from), to: Number(to ?? Infinity)};
  if (!Number.isFinite(fault.value)) refuse('has a value that is not finite');
  if (kind === 'status' && !(Number.isInteger(fault.value) && fault.value >= 1 && fault.value <= 255))
    refuse('needs a status code from 1 to 255');
  if (!(fault.from >= 0 && fault.to > fault.from)) refuse('must start at 0 s or later, and end after it starts');
  return fault;
}

export function activeFaults(faults: readonly Fault[], time: number): Fault[] {
  return faults.filter(({from, to}) => time >= from && time < to);
}

/** What a channel reports in place of `reading`, given what it last reported. */
export function faultyReading(faults: readonly Fault[], reading: number, previous: number | undefined): number {
  let reported = reading;
  for (const {kind, value} of faults) {
    if (kind === 'zero') return 0;
    if (kind === 'stale') return previous ?? reported;
    if (kind === 'bias') reported += value;
    if (kind === 'scale') reported *= value;
  }
  return reported;
}
