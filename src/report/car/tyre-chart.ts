import type {Identification} from '../../domain/identification.js';
import {type AxleName, AXLES, GRAVITY, type Vehicle} from '../../domain/vehicle.js';
import {lateralForce, tyreOf} from '../../model/tyre.js';
import type {Chart} from '../chart/chart.js';
import {chartGrid} from '../chart/figure.js';
import {DEGREES, quantity} from '../format.js';
import {type Content, html} from '../html.js';
import type {Section} from '../page.js';
import {COLOURS} from '../theme.js';
import {BAND_STDDEVS, propagatedStddev} from './uncertainty.js';

const STEPS = 48;
const WIDEST_SLIP = 0.6;

interface Curve {
  axle: AxleName;
  slips: number[];
  force: number[];
  band?: {low: number[]; high: number[]};
}

/** Both axles' curves over one range, which holds the slip angles in `marked`. */
function curvesOf(vehicle: Vehicle, fit: Identification | undefined, marked: number[] = []): Curve[] {
  const flat = AXLES.map(axle => {
    const {B, C} = tyreOf(vehicle, axle);
    // The tangent reaches the peak force at 1 / (B C), and the curve has flattened soon after twice that.
    return 2.2 / (B * C);
  });
  const widest = Math.min(Math.max(...flat, ...marked.map(slip => 1.25 * slip)), WIDEST_SLIP);
  const even = Array.from({length: STEPS + 1}, (_, step) => (step * widest) / STEPS);
  const slips = [...even, ...marked].sort((first, second) => first - second);
  return AXLES.map(axle => {
    // The size of both tyres' force, at their standing load.
    const forceOf = (car: Vehicle): number[] => {
      const tyre = tyreOf(car, axle);
      return slips.map(slip => -2 * lateralForce(tyre, slip));
    };
    const force = forceOf(vehicle);
    const stddev = fit && propagatedStddev(vehicle, fit, forceOf);
    const band = stddev && {
      low: force.map((value, at) => value - BAND_STDDEVS * stddev[at]),
      high: force.map((value, at) => value + BAND_STDDEVS * stddev[at]),
    };
    return {axle, slips, force, band};
  });
}

/** @param rows The first of the curve's points to draw, and the one past the last. */
function curveLayers({slips, force, band}: Curve, name: string, solid: boolean, rows: number[] = []): Chart['layers'] {
  const part = (values: number[]): number[] => values.slice(...rows);
  const x = part(slips).map(slip => slip * DEGREES);
  const colour = solid ? COLOURS.blue : COLOURS.grey;
  return [
    band && {mark: 'band', name, colour, x, low: part(band.low), high: part(band.high), opacity: solid ? 0.28 : 0.16},
    {mark: 'line', name, colour, dashed: !solid, width: solid ? 2.2 : 1.4, x, y: part(force)},
  ];
}

function sharedAxes({axle, slips}: Curve, curves: Curve[], ...forces: number[]): Pick<Chart, 'title' | 'x' | 'y'> {
  const top = 1.06 * Math.max(...forces, ...curves.flatMap(({force, band}) => band?.high ?? force));
  return {
    title: axle === 'front' ? 'Front axle' : 'Rear axle',
    x: {title: 'Slip angle', unit: '°', domain: [0, slips.at(-1)! * DEGREES]},
    y: {title: 'Lateral force', unit: 'N', domain: [0, top]},
  };
}

export function tyreSection(title: string, charts: readonly Chart[], remark: Content): Section {
  const hasBand = charts[0].layers.some(layer => layer && layer.mark === 'band');
  const band = hasBand && `The band is ${BAND_STDDEVS} standard deviations to each side.`;
  const introduction = html`<p>The sideways force of each axle, with the car's weight on it. ${band} ${remark}</p>`;
  return {id: 'tyres', title, body: [introduction, chartGrid(charts)]};
}

/** A fit's curves, with the slip angles that its logs visited set apart from the rest. */
export function fittedTyreCharts(vehicle: Vehicle, visited: Record<AxleName, number>, fit: Identification): Chart[] {
  const reached = AXLES.map(axle => visited[axle] || 0);
  const edges = reached.map(slip => Math.min(slip, WIDEST_SLIP));
  const curves = curvesOf(vehicle, fit, edges);
  return curves.map((curve, index) => {
    const edge = curve.slips.indexOf(edges[index]);
    return {
      ...sharedAxes(curve, curves),
      description: `The ${curve.axle} tyres reached a slip angle of ${(reached[index] * DEGREES).toFixed(1)}°. No log shows the curve beyond that.`,
      layers: [
        ...curveLayers(curve, 'In the logs', true, [0, edge + 1]),
        ...curveLayers(curve, 'Not in the logs', false, [edge]),
        {mark: 'rules', rules: [{x: edges[index] * DEGREES}], colour: COLOURS.blue, opacity: 0.6},
      ],
    };
  });
}

/** Any car's curves, with the force that a steady corner of `cornering` m/s² needs from each axle. */
export function testedTyreCharts(vehicle: Vehicle, cornering: number, fit?: Identification): Chart[] {
  const curves = curvesOf(vehicle, fit);
  const asked = AXLES.map(axle => (cornering / GRAVITY) * 2 * tyreOf(vehicle, axle).load);
  return curves.map((curve, index) => ({
    ...sharedAxes(curve, curves, ...asked),
    description: `The hardest held-out corner needs about ${quantity(asked[index].toFixed(1), 'N')} from this axle. The curve above that force was not tested.`,
    layers: [
      ...curveLayers(curve, "The car's curve", true),
      {mark: 'rules', name: 'Hardest corner', rules: [{y: asked[index]}], dashed: true},
    ],
  }));
}
