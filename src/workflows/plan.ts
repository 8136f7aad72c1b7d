import {requireManoeuvreName} from '../documents/manoeuvre.js';
import type {Progress} from '../domain/progress.js';
import {Refusal} from '../domain/refusal.js';
import {encodeCsv} from '../logs/write-csv.js';
import {encodeMcap} from '../logs/write-mcap.js';
import {nodeHost} from '../node/host.js';
import {type Destination, type FileContent, prepareFolder} from '../node/output.js';
import {readLineFile} from '../pace/line-file.js';
import {runTrials} from '../pipeline/trials.js';
import {renderRunSheet} from '../report/plan/sheet.js';
import {type PlanSummary, runFile, summarisePlan} from '../report/plan/summary.js';
import type {Space} from '../simulate/footprint.js';
import {layOut} from '../simulate/layout.js';
import {marginsOf} from '../simulate/margins.js';
import {
  type Forecast,
  forecastsFrom,
  isWorthwhile,
  type Plan,
  type PlannedCar,
  steeredTask,
  tasksFor,
} from '../simulate/plan.js';
import {joinRuns} from '../simulate/schedule.js';
import {lapsOf, slalomIn, spaceAround} from '../simulate/steered.js';
import {scheduleTable} from '../simulate/table.js';
import {driveTopic} from '../simulate/topics.js';
import {plannedCar, plannedCarInputs} from './plan-car.js';

export interface PlanRequest {
  /** The clear floor in metres, in either order. */
  space?: Space;
  /** A CSV of the line that the team laps. */
  track?: string;
  driveTopic?: string;
  /** A car directory, a registry name or a session file. */
  car?: string;
  /** Plan these, whatever the car needs. */
  manoeuvres?: readonly string[];
  /** The relative error bar above which a value is worth more driving. */
  target?: number;
  /** The floor's friction, where it is not the car's own. */
  grip?: number;
  topSpeed?: number;
  /** 0 for no forecast. */
  rehearsals?: number;
  jobs?: number;
  progress?: Progress;
}

const DEFAULT_TARGET = 0.05;
/** One gives nearly the error bars that several do. It takes more to decide that a run is not worth driving. */
const DEFAULT_REHEARSALS = {toForecast: 1, toDecide: 3};
/** Of the progress bar. */
const LAYOUT_SHARE = 0.25;

function requireSensible({space, track, driveTopic = '/drive'}: PlanRequest): void {
  if (!space && track === undefined)
    throw new Refusal('usage', 'No space or track is given.', 'Give --space 20x12, or --track line.csv.');
  if (!/^(\/[a-z_]\w*)+$/i.test(driveTopic))
    throw new Refusal('usage', `"${driveTopic}" is not a full topic name.`, 'Give one such as /drive or /car1/drive.');
}

async function rehearse(
  car: PlannedCar,
  tasks: Plan['tasks'],
  count: number,
  {jobs, progress}: PlanRequest,
): Promise<Forecast[]> {
  if (count === 0 || tasks.length === 0) return [];
  const {rig, session, earlier} = car;
  const logs = tasks.map(({manoeuvre, ballastMass, runs}) => ({manoeuvre, ballastMass, schedule: joinRuns(runs)}));
  const trial = {rig, session, earlier, logs, faults: []};
  const trials = Array.from({length: count}, (_, i) => ({...trial, seed: `rehearsal/${i}`}));
  const report = (done: number): void =>
    progress?.(LAYOUT_SHARE + ((1 - LAYOUT_SHARE) * done) / count, 'simulating the runs');
  let finished = 0;
  report(finished);
  const results = await runTrials(nodeHost, trials, () => report(++finished), jobs);
  if (results.every(({failure}) => failure)) {
    const problem = `The planned runs were simulated, and the simulated logs could not be fitted: ${results[0].failure!.message}`;
    const remedy = 'Allow more space or speed, or add --rehearsals 0 to plan without expected error bars.';
    throw new Refusal('rehearsal-failed', problem, remedy);
  }
  return forecastsFrom(results, earlier);
}

/** What to drive, laid out in the space, with the error bars that rehearsing it gave. */
async function makePlan(request: PlanRequest): Promise<Plan> {
  requireSensible(request);
  const chosen = request.manoeuvres?.map(requireManoeuvreName);
  const car = plannedCar(request.car, request);
  // With no earlier fit every log also calibrates the rest, so only a fitted car's runs must each earn their place.
  const mustEarn = car.earlier && !chosen && request.rehearsals !== 0;
  const {target = DEFAULT_TARGET, rehearsals = DEFAULT_REHEARSALS[mustEarn ? 'toDecide' : 'toForecast']} = request;
  const track = request.track === undefined ? undefined : (await readLineFile(nodeHost, request.track)).line;
  const space = request.space ?? spaceAround(track!);
  const [width, length] = [space.width, space.length].sort((a, b) => a - b);
  const margins = marginsOf(car.earlier, {floorIsGuessed: request.grip !== undefined});
  const site = {rig: car.rig, margins, space: {length, width}};
  const laidOut: Plan['tasks'] = (request.space ? tasksFor(nodeHost, car, target, chosen) : []).map(
    (task, index, all) => {
      request.progress?.((LAYOUT_SHARE * index) / all.length, `planning ${task.name}`);
      return {...task, ...layOut(task.definition, task.ballastMass, site)};
    },
  );
  const lacksCorners = laidOut.some(({fits, definition}) => !fits && definition.scale.circle);
  const hasCorners = laidOut.some(({fits, definition}) => fits && definition.scale.circle);
  const steered = track
    ? lapsOf(track, car.rig)
    : lacksCorners && !hasCorners && (!chosen || chosen.includes('laps')) && slalomIn(site);
  if (steered) laidOut.unshift(steeredTask(nodeHost, car, target, steered));

  const fitting = laidOut.filter(({fits}) => fits);
  const forecasts = await rehearse(car, fitting, rehearsals, request);
  const tasks = mustEarn ? fitting.filter(task => isWorthwhile(task, forecasts)) : fitting;
  const skipped = laidOut.filter(task => !tasks.includes(task));
  const final = tasks.length < fitting.length ? await rehearse(car, tasks, rehearsals, request) : forecasts;
  return {...site, car, driveTopic: request.driveTopic ?? '/drive', tasks, skipped, rehearsals, forecasts: final};
}

/** Writes the run sheet, and each run as a CSV and a bag of commands, or as waypoints where it is steered. */
export async function writePlan(request: PlanRequest & Destination): Promise<PlanSummary> {
  const write = prepareFolder(request, 'plan', [plannedCarInputs(request.car), request.track ?? []].flat());
  const plan = await makePlan(request);
  const summary = summarisePlan(plan);
  const files = new Map<string, FileContent>([
    ['plan.json', `${JSON.stringify(summary, null, 2)}\n`],
    ['run-sheet.html', await renderRunSheet(plan, summary)],
  ]);
  for (const task of plan.tasks) {
    for (const {name, schedule, footprint} of task.runs) {
      if (task.steered) {
        const {x, y, speed = []} = footprint.planned;
        const rows = x.map((_, i) => [x[i], y[i], speed[i]].map(value => Number(value.toFixed(3))));
        files.set(runFile(task.name, name, 'csv'), encodeCsv({header: ['x_m', 'y_m', 'vx_mps'], rows}));
        continue;
      }
      // These are commands for a real car. A recording of them is not a simulation.
      const bag = await encodeMcap({topics: [driveTopic(schedule, plan.driveTopic)], simulated: false});
      files.set(runFile(task.name, name, 'mcap'), bag);
      files.set(runFile(task.name, name, 'csv'), encodeCsv(scheduleTable(schedule)));
    }
  }
  await write(files);
  return summary;
}
