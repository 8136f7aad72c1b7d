import {formatWithError} from '../../domain/estimate.js';
import {type Identification, isIdentified} from '../../domain/identification.js';
import {sensorOf} from '../../domain/recording.js';
import {GRAVITY} from '../../domain/vehicle.js';
import type {ChannelTrace, WindowTrace} from '../../estimator/traces.js';
import type {FitOutcome, LogOutcome} from '../../identify/outcome.js';
import {understeerGradient as gradientOf} from '../../model/chassis.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {indexAtOrBefore, interpolate} from '../../signal/series.js';
import {mean} from '../../signal/statistics.js';
import {BAND_STDDEVS, propagatedStddev} from '../car/uncertainty.js';
import type {Chart, Layer} from '../chart/chart.js';
import {COLOURS, MEASURED, MODELLED} from '../theme.js';

/** Radians of extra steering for each m/s² of cornering, in the linear range. */
interface Gradient {
  value: number;
  stddev: number;
}

/** Averaging over this long takes out the sensors' shake, and leaves the driving. */
const BLOCK_SECONDS = 0.4;
/** Cornering is steady while the yaw rate (rad/s), the steering (rad) and the speed (m/s) change less in a block. */
const STEADY = {yawRate: 0.12, steer: 0.015, vx: 0.4};
/** Laps have few steady corners, and then those that change up to this many times as much are drawn. */
const NEARLY_STEADY = {unsteadiness: 5, whenFewerThan: 10};
const SLOWEST_CORNER = 1;
/** m/s². */
const LEAST_CORNERING = 0.5;

/** On both axles, where the rear tyre has a friction of its own. */
export function isGripIdentified(identification: Identification, name = 'mu_y0'): boolean {
  const rear = identification.parameters[`${name}_rear`] ? [`${name}_rear`] : [];
  return isIdentified(identification, name, ...rear);
}

/** Undefined unless both stiffnesses are identified. */
export function understeerGradient({vehicle, identification}: FitOutcome): Gradient | undefined {
  if (!isIdentified(identification, 'c_alpha_f', 'c_alpha_r')) return undefined;
  return {value: gradientOf(vehicle), stddev: propagatedStddev(vehicle, identification, car => [gradientOf(car)])[0]};
}

/** Means over a short stretch: the model's, and the measured where a sensor covers it. */
interface Block {
  /** The largest change in it, as a multiple of what counts as steady. */
  unsteadiness: number;
  speed: number;
  steer: number;
  modelled: {yawRate: number; ax: number; ay: number};
  measured: {yawRate: number; ax: number; ay: number};
}

/** Added to the model's value at the centre of gravity, it is the measurement without the sensor's bias and mount. */
function meanResidual(trace: ChannelTrace | undefined, from: number, to: number): number {
  if (!trace) return NaN;
  const [first, last] = [indexAtOrBefore(trace.time, from) + 1, indexAtOrBefore(trace.time, to)];
  return mean(tabulate(last - first + 1, i => trace.measured[first + i] - trace.modelled[first + i]));
}

function poseYawRate({recording: {pose}}: LogOutcome, from: number, to: number): number {
  if (!pose || pose.jumps.some(at => at > from - BLOCK_SECONDS && at < to + BLOCK_SECONDS)) return NaN;
  if (indexAtOrBefore(pose.time, to) - indexAtOrBefore(pose.time, from) < 2) return NaN;
  const yaw = {time: pose.time, value: pose.yaw};
  return (interpolate(yaw, to) - interpolate(yaw, from)) / (to - from);
}

function blocksOf(log: LogOutcome, {motion, channels}: WindowTrace): Block[] {
  const poseLatency = log.values[`${sensorOf(log.recording.pose)}_latency`];
  const {time} = motion;
  const blocks: Block[] = [];
  const length = Math.max(Math.round(BLOCK_SECONDS / (time[1] - time[0])), 1);
  for (let first = 0; first + length < time.length; first += length) {
    const [from, to] = [time[first], time[first + length]];
    const part = (values: Float64Array): Float64Array => values.subarray(first, first + length + 1);
    const change = (name: keyof typeof STEADY): number =>
      (Math.max(...part(motion[name])) - Math.min(...part(motion[name]))) / STEADY[name];
    const modelled = {yawRate: mean(part(motion.yawRate)), ax: mean(part(motion.ax)), ay: mean(part(motion.ay))};
    const measured = {
      yawRate: channels.yaw_rate
        ? modelled.yawRate + meanResidual(channels.yaw_rate, from, to)
        : poseYawRate(log, from + poseLatency, to + poseLatency),
      ax: modelled.ax + meanResidual(channels.ax, from, to),
      ay: modelled.ay + meanResidual(channels.ay, from, to),
    };
    const unsteadiness = Math.max(change('yawRate'), change('steer'), change('vx'));
    blocks.push({unsteadiness, speed: mean(part(motion.vx)), steer: mean(part(motion.steer)), modelled, measured});
  }
  return blocks;
}

function points(name: string, colour: string, size: number, pairs: number[][]): Layer | false {
  const known = pairs.filter(([x, y]) => Number.isFinite(x + y));
  const [x, y] = [0, 1].map(axis => known.map(pair => pair[axis]));
  return known.length > 0 && {mark: 'points', name, colour, size, opacity: colour === MEASURED ? 0.5 : 0.9, x, y};
}

function gradientLayers({value, stddev}: Gradient, reach: number): Layer[] {
  const x = [0, reach];
  const name = 'Linear gradient';
  const edge = (side: number): number[] => [0, reach * (value + side * BAND_STDDEVS * stddev)];
  return [
    {mark: 'band', name, colour: COLOURS.blue, opacity: 0.15, x, low: edge(-1), high: edge(1)},
    {mark: 'line', name, colour: COLOURS.blue, x, y: edge(0)},
  ];
}

function understeerChart(outcome: FitOutcome, blocks: Block[], withSamples: boolean): Chart | undefined {
  const {lf, lr, differential} = outcome.vehicle;
  const cornering = blocks.filter(
    ({speed, modelled}) => speed > SLOWEST_CORNER && Math.abs(modelled.ay) > LEAST_CORNERING,
  );
  const steady = cornering.filter(({unsteadiness}) => unsteadiness < 1);
  const corners =
    steady.length < NEARLY_STEADY.whenFewerThan
      ? cornering.filter(({unsteadiness}) => unsteadiness < NEARLY_STEADY.unsteadiness)
      : steady;
  const [measured, modelled] = (['measured', 'modelled'] as const).map(source =>
    corners.map(({speed, steer, [source]: {yawRate}}) => [
      Math.abs(speed * yawRate),
      Math.sign(yawRate) * (steer - Math.atan(((lf + lr) * yawRate) / speed)),
    ]),
  );
  const gradient = understeerGradient(outcome);
  const dotted = withSamples && corners.length > 0;
  if (!gradient && !dotted) return undefined;
  const reach = (dotted ? corners : blocks).reduce((most, block) => Math.max(most, Math.abs(block.modelled.ay)), 0);
  return {
    title: 'Understeer',
    description: [
      'How much more the car must steer than its geometry needs. If this rises, the car understeers.',
      dotted &&
        `Each dot is ${BLOCK_SECONDS} s of ${corners === steady ? 'steady' : 'nearly steady'} cornering, left or right.`,
      gradient && `The understeer gradient is ${formatWithError(gradient.value, gradient.stddev)} rad per m/s².`,
      withSamples && !dotted && 'The logs have no steady cornering to draw.',
      gradient &&
        (differential === 'open'
          ? 'In a tight circle the dots lie above the line, which is only for small steering angles.'
          : 'A locked axle resists turning, so the dots lie above the line.'),
    ]
      .filter(Boolean)
      .join(' '),
    x: {title: 'Lateral acceleration', unit: 'm/s²', include: [0]},
    y: {title: 'Extra steering', unit: 'rad', include: [0]},
    height: 280,
    layers: [
      dotted && points('Measured', MEASURED, 6, measured),
      dotted && points('Model', MODELLED, 3, modelled),
      ...(gradient ? gradientLayers(gradient, reach) : []),
    ],
  };
}

/** Only as much of the friction ellipse as is identified. */
function frictionLimit({vehicle: {tyre_front: front, tyre_rear: rear}, identification}: FitOutcome): Layer | false {
  const [across, along] = (['mu_y0', 'mu_x0'] as const).map(name =>
    isGripIdentified(identification, name) ? GRAVITY * Math.min(front[name], rear[name]) : undefined,
  );
  const style = {name: 'Identified friction', colour: COLOURS.blue};
  if (across && along) {
    const angles = Array.from({length: 49}, (_, step) => (step * Math.PI) / 24);
    return {
      mark: 'line',
      ...style,
      x: angles.map(at => across * Math.cos(at)),
      y: angles.map(at => along * Math.sin(at)),
    };
  }
  const rules = [-1, 1].flatMap(side => (across ? {x: side * across} : along ? {y: side * along} : []));
  return rules.length > 0 && {mark: 'rules', ...style, width: 1.6, rules};
}

function ggChart(outcome: FitOutcome, blocks: Block[]): Chart {
  const sensors = ({measured}: Block): number => [measured.ax, measured.ay].filter(Number.isFinite).length;
  const dots = (name: string, colour: string, count: number): Layer | false => {
    const pairs = blocks
      .filter(block => sensors(block) === count)
      .map(({measured, modelled}) => [measured.ay || modelled.ay, measured.ax || modelled.ax]);
    return points(name, colour, 4, pairs);
  };
  const limit = frictionLimit(outcome);
  return {
    title: 'g-g diagram',
    description: `The accelerations that the logs reached. Each dot is the mean over ${BLOCK_SECONDS} s.${limit ? '' : ' The limit is drawn only when the friction of both axles is identified.'}`,
    x: {title: 'Lateral acceleration, to the left', unit: 'm/s²', include: [-5, 5]},
    y: {title: 'Forward acceleration', unit: 'm/s²', include: [-3, 3]},
    equalScale: true,
    height: 280,
    layers: [
      dots('Measured', MEASURED, 2),
      dots('One axis measured, one modelled', COLOURS.green, 1),
      dots('Model (no accelerometer)', MODELLED, 0),
      limit,
    ],
  };
}

export function handlingCharts(outcome: FitOutcome, withSamples: boolean): Chart[] {
  const blocks = outcome.logs.flatMap(log => log.windows.flatMap(window => blocksOf(log, window)));
  return [understeerChart(outcome, blocks, withSamples), withSamples && ggChart(outcome, blocks)].filter(
    chart => !!chart,
  );
}
