import {shortened} from '../../text/wrap.js';
import {legibleText} from '../html.js';
import type {Axis} from './chart.js';
import type {Scale} from './frame.js';
import type {AxisSignal} from './template.js';

const multiples = (from: number, to: number, step: number): number[] =>
  Array.from(
    {length: Math.floor(to / step + 1e-9) - Math.ceil(from / step - 1e-9) + 1},
    (_, index) => (Math.ceil(from / step - 1e-9) + index) * step,
  );

function linearTicks({low, high}: Scale, most: number): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = power * ([1, 2, 5].find(factor => (high - low) / (factor * power) <= most) ?? 10);
  return multiples(low, high, step);
}

function logTicks(scale: Scale, most: number): number[] {
  const [from, to] = [Math.floor(Math.log10(scale.low)), Math.log10(scale.high)];
  const decades = multiples(from, to, Math.ceil((to - from + 1e-9) / (most + 1))).map(exponent => 10 ** exponent);
  const inView = (value: number): boolean => value >= scale.low && value <= scale.high;
  const fine = decades.flatMap(decade => [decade, 2 * decade, 5 * decade]).filter(inView);
  if (fine.length < 2) return linearTicks(scale, most);
  return fine.length <= most + 1 ? fine : decades.filter(inView);
}

function tickLabel(value: number): string {
  const rounded = Number(value.toPrecision(12));
  const size = Math.abs(rounded);
  const thousands = size >= 1e4 && rounded % 100 === 0;
  const plain = thousands ? `${rounded / 1000}k` : String(rounded);
  const exponential = rounded.toExponential().replace('+', '');
  return (plain.length > 6 && exponential.length < plain.length ? exponential : plain).replace(/^-/, '−');
}

/** Round values about `spacing` pixels apart, or an axis's categories. */
export function ticksOf(axis: Axis, scale: Scale, spacing: number): AxisSignal['ticks'] {
  if (axis.categories) {
    const labels = axis.categories.map(name => legibleText(shortened(name)));
    return {values: labels.map((_, index) => index), labels};
  }
  const most = Math.max(Math.floor(scale.pixels / spacing), 3);
  const values = scale.log ? logTicks(scale, most) : linearTicks(scale, most);
  return {values, labels: values.map(tickLabel)};
}
