import type {Identification} from '../../domain/identification.js';
import type {Vehicle} from '../../domain/vehicle.js';
import {type AxleName, lateralForce, tyreOf} from '../../model/tyre.js';
import {clamp} from '../../signal/statistics.js';
import type {Chart} from '../chart/chart.js';
import {DEGREES, quantity} from '../format.js';
import {COLOURS} from '../theme.js';
import {BAND_STDDEVS, propagatedStddev} from './uncertainty.js';

const AXLES = ['front', 'rear'] as const;
const STEPS = 48;
const WIDEST_SLIP = 0.6;

/** The size of both tyres' force, at their standing load. */
function axleForces(vehicle: Vehicle, axle: AxleName, slips: number[]): number[] {
  const tyre = tyreOf(vehicle, axle);
  return slips.map(slip => -2 * lateralForce(tyre, slip));
}

/** The slip angle at which a tyre first gives `share` of its load, or else its most. */
export function slipAtShare(vehicle: Vehicle, axle: AxleName, share: number): number {
  const slips = Array.from({length: 601}, (_, step) => (step * WIDEST_SLIP) / 600);
  const forces = axleForces(vehicle, axle, slips);
  const wanted = Math.min(share * 2 * tyreOf(vehicle, axle).load, Math.max(...forces));
  return slips[forces.findIndex(force => force >= wanted)];
}

interface Curve {
  axle: AxleName;
  degrees: number[];
  force: number[];
  band?: {low: number[]; high: number[]};
  /** The index of the largest slip that was visited. */
  edge: number;
}

function curveOf(vehicle: Vehicle, axle: AxleName, visited: number, widest: number, fit?: Identification): Curve {
  const edge = clamp(visited || 0, 0, widest);
  const slips = [...Array.from({length: STEPS + 1}, (_, step) => (step * widest) / STEPS), edge].sort((a, b) => a - b);
  const force = axleForces(vehicle, axle, slips);
  const stddev = fit && propagatedStddev(vehicle, fit, nudged => axleForces(nudged, axle, slips));
  const band = stddev && {
    low: force.map((value, at) => value - BAND_STDDEVS * stddev[at]),
    high: force.map((value, at) => value + BAND_STDDEVS * stddev[at]),
  };
  return {axle, degrees: slips.map(slip => slip * DEGREES), force, band, edge: slips.indexOf(edge)};
}

function tyreChart({axle, degrees, force, band, edge}: Curve, top: number): Chart {
  const part = (
    from: number,
    to: number | undefined,
    name: string,
    colour: string,
    dashed: boolean,
  ): Chart['layers'] => [
    band && {
      mark: 'band',
      name,
      colour,
      x: degrees.slice(from, to),
      low: band.low.slice(from, to),
      high: band.high.slice(from, to),
      opacity: dashed ? 0.16 : 0.28,
    },
    {
      mark: 'line',
      name,
      colour,
      dashed,
      width: dashed ? 1.4 : 2.2,
      x: degrees.slice(from, to),
      y: force.slice(from, to),
    },
  ];
  return {
    title: axle === 'front' ? 'Front axle' : 'Rear axle',
    description: `The ${axle} tyres were driven to ${degrees[edge].toFixed(1)}° of slip, where the curve gives ${quantity(force[edge].toFixed(1), 'N')}. Beyond that it is extrapolation.`,
    x: {title: 'Slip angle', unit: '°', domain: [0, degrees.at(-1)!]},
    y: {title: 'Lateral force', unit: 'N', domain: [0, top]},
    layers: [
      ...part(0, edge + 1, 'Range visited', COLOURS.blue, false),
      ...part(edge, undefined, 'Extrapolated', COLOURS.grey, true),
      {mark: 'rules', rules: [{x: degrees[edge]}], colour: COLOURS.blue, opacity: 0.6},
    ],
  };
}

/** Both axles' curves on the same axes, with bands where the car has a covariance. */
export function tyreCharts(vehicle: Vehicle, visited: Record<AxleName, number>, fit?: Identification): Chart[] {
  const wanted = AXLES.flatMap(axle => {
    const {B, C} = tyreOf(vehicle, axle);
    // The tangent reaches the peak force at 1 / (B C), and the curve has flattened by twice that.
    return [2.2 / (B * C), 1.25 * (visited[axle] || 0)];
  });
  const widest = Math.min(Math.max(...wanted), WIDEST_SLIP);
  const curves = AXLES.map(axle => curveOf(vehicle, axle, visited[axle], widest, fit));
  const top = 1.06 * Math.max(...curves.flatMap(({force, band}) => band?.high ?? force));
  return curves.map(curve => tyreChart(curve, top));
}
