import type {Label} from '../../domain/label.js';

/** The first line of every result: the label, what it is the label of, and whether simulated data is behind it. */
export function labelLine({label, simulated}: {label: Label; simulated: boolean}, subject: string): string {
  return `${label.toUpperCase()}  ${subject}${simulated ? ' (simulated data)' : ''}`;
}
