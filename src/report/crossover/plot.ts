import {type Car, isSimulatedCar} from '../../domain/car.js';
import {GRAVITY} from '../../domain/vehicle.js';
import {AGREEMENT, type Crossover, describeLimit, radiusGap} from '../../validate/crossover.js';
import type {Layer} from '../chart/chart.js';
import {chartSvg} from '../chart/still.js';
import {COLOURS} from '../theme.js';

/** Percent. The axis is logarithmic, so a gap that passes through zero is drawn at its foot. */
const GAP_AXIS = [0.001, 100] as const;
const L1_COLOURS = [COLOURS.blue, COLOURS.vermilion];

function gapLayers({points}: Crossover, tier: 'l0' | 'l1', index: number, name: string, colour: string): Layer[] {
  const x = points.map(({l2}) => l2[index].ay / GRAVITY);
  const y = points.map(point => Math.max(100 * radiusGap(point[tier], point.l2[index]), GAP_AXIS[0]));
  return [
    {mark: 'line', x, y, name, colour, dashed: tier === 'l0'},
    {mark: 'points', x, y, name, colour, size: 4},
  ];
}

/** How far L1 and L0 are from L2 in a steady corner, against lateral acceleration. */
export function renderCrossoverPlot(car: Car, crossover: Crossover, provisional: readonly string[]): Promise<string> {
  const {name, label} = car;
  const {limits, speed} = crossover;
  const caveat = provisional.length > 0 ? ` This rests on provisional values: ${provisional.join(', ')}.` : '';
  return chartSvg({
    title: `${label.toUpperCase()}${isSimulatedCar(car) ? ', simulated' : ''}: where L1 stops being good enough for ${name}`,
    description: `Steady corners at a set speed of ${speed} m/s. ${limits.map(describeLimit).join(' ')} Corners that do not settle are left out.${caveat}`,
    x: {title: 'Lateral acceleration at L2', unit: 'g', include: [0]},
    y: {title: "Path radius off L2's", unit: '%', log: true, domain: GAP_AXIS},
    wide: true,
    height: 340,
    layers: [
      ...gapLayers(crossover, 'l0', 0, 'L0 against L2, open', COLOURS.grey),
      ...limits.flatMap(({differential}, i) =>
        gapLayers(crossover, 'l1', i, `L1 against L2, ${differential}`, L1_COLOURS[i]),
      ),
      {mark: 'rules', rules: [{y: 100 * AGREEMENT}], name: `${100 * AGREEMENT}%`, colour: COLOURS.ink},
      ...limits.map(
        ({agrees_up_to_g: x}, i): Layer | false =>
          x !== null && {mark: 'rules', rules: [{x}], colour: L1_COLOURS[i], dashed: true},
      ),
    ],
  });
}
