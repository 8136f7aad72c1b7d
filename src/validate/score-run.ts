import type {Car} from '../domain/car.js';
import type {Recording} from '../domain/recording.js';
import {recordOf} from '../domain/records.js';
import {replay} from '../replay/replay.js';
import {GRID_STEP} from '../signal/grid.js';
import {knownSamples} from '../signal/series.js';
import {quantile} from '../signal/statistics.js';
import {anchored, type Path} from '../signal/trajectory.js';
import {type Channels, measuredChannels, modelledChannels, rounded, scoreChannels} from './channels.js';
import {contender} from './contenders.js';
import {horizonErrors, restartRows} from './horizon.js';
import {measureRun} from './measured-run.js';
import type {ModelId, PoseTrace, ReadWith, RunScore, RunTrace, SignalTraces} from './validation.js';

/** A recording, and how it was read and driven where that is worth keeping. */
export interface HeldOutLog extends Recording {
  readWith?: ReadWith;
  ballastMass?: number;
}

/** The share of a run that lies under the lateral acceleration which it is said to reach. */
const REACHED_QUANTILE = 0.98;

function listed({yaw_rate, ay, speed}: Channels): SignalTraces['channels'] {
  return {yaw_rate: Array.from(yaw_rate), ay: Array.from(ay), speed: Array.from(speed)};
}

const listedPath = (path: Path): PoseTrace => recordOf(['x', 'y', 'yaw'], name => Array.from(path[name]));

/** Replays one log with each model, the judged one first. */
export function scoreRun(car: Car, log: HeldOutLog, ids: readonly ModelId[]): {score: RunScore; trace: RunTrace} {
  const {name, sha256, fingerprint, simulated, readWith = {}, ballastMass = 0} = log;
  const run = measureRun(car, log);
  const {time, scored, pose} = run;
  // A fitted clip is better than the one that this log suggests.
  const steer = (car.identification?.command_limits && log.unclippedSteer) ?? log.steer;
  const inputs = {steer, speed: knownSamples(time, run.speed)};
  const measured = measuredChannels(run);
  const restarts = restartRows(run);
  const replays = ids.map(id => {
    const driven = contender(id, car, ballastMass, readWith.steering?.gain);
    const motion = replay(driven.model, driven.calibration, inputs, time);
    return {id, motion, channels: modelledChannels(run, driven, motion)};
  });
  const cornering = measured.yaw_rate.map((rate, i) => Math.abs(rate * run.speed[i])).filter((_, i) => scored[i]);

  const score: RunScore = {
    ...{name, sha256, fingerprint, simulated},
    read_with: readWith,
    ballast_mass: ballastMass,
    seconds: rounded(cornering.length * GRID_STEP),
    speed_from: run.speedFrom,
    yaw_rate_from: run.yawRateFrom,
    ay_reached: rounded(quantile(cornering, REACHED_QUANTILE)),
    models: replays.map(({id, motion, channels}) => ({
      model: id,
      channels: scoreChannels(run, measured, channels),
      spins: motion.spins.filter(at => scored[Math.round(at / GRID_STEP)]).length,
      horizon: horizonErrors(run, motion),
    })),
  };
  const trace: RunTrace = {
    time: Array.from(time),
    scored,
    steer: Array.from(replays[0].motion.steer),
    measured: {
      channels: listed(measured),
      pose: pose && listedPath(pose),
    },
    models: replays.map(({id, motion, channels}) => ({
      model: id,
      channels: listed(channels),
      pose: pose && listedPath(anchored(motion, pose, restarts)),
    })),
    restarts: restarts.map(row => time[row]),
  };
  return {score, trace};
}
