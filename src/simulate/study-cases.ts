import {emptySession} from '../domain/session.js';
import {type Distribution, type Study, invalidStudy} from '../documents/study.js';
import {Refusal} from '../domain/refusal.js';
import {benchSession} from './bench.js';
import {parseFault} from './faults.js';
import {type Random, seededRandom} from './random.js';
import {FAULT_SIGNALS} from './readings.js';
import {type Rig, changed} from './rig.js';
import {type Settings, checkSettings, nearestAllowed} from './settings.js';
import type {Trial} from './trial.js';

export interface StudyCase {
  /** Its place in the grid, by the study's own spelling of each axis. */
  point: Settings;
  /** From 1. A sample is the same car with the same noise at every point, so that points differ by their setting alone. */
  sample: number;
  drawn: Settings;
  trial: Trial;
}

const MOST_CASES = 20_000;
/** Two axes of a grid that are not settings. */
const [SESSION_AXIS, FAULT_AXIS] = ['session', 'fault'];

/** The grid, with the sessions as its first axis where there are several. */
export function axesOf({sessions, grid}: Study): Study['grid'] {
  const names = Object.keys(sessions);
  return {...(names.length > 1 && {[SESSION_AXIS]: names}), ...grid};
}

export function gridPoints(study: Study): Settings[] {
  const axes = Object.entries(axesOf(study));
  const count = axes.reduce((product, [, values]) => product * values.length, study.samples);
  if (count > MOST_CASES) {
    const problem = `The study has ${count} cases, and the limit is ${MOST_CASES}.`;
    throw new Refusal('limit-exceeded', problem, 'Use fewer samples, or draw some settings at random.');
  }
  return axes.reduce<Settings[]>(
    (points, [name, values]) => points.flatMap(point => values.map(value => ({...point, [name]: value}))),
    [{}],
  );
}

function draw({uniform, log_uniform, normal, choice}: Distribution, random: Random): number | string {
  if (uniform) return uniform[0] + (uniform[1] - uniform[0]) * random.uniform();
  if (log_uniform) return log_uniform[0] * (log_uniform[1] / log_uniform[0]) ** random.uniform();
  if (normal) return normal[0] + normal[1] * random.normal();
  return choice![Math.floor(random.uniform() * choice!.length)];
}

function drawSettings(study: Study, given: Settings, random: Random): Settings {
  const drawn: Record<string, number | string> = {};
  for (const [name, distribution] of Object.entries(study.random)) {
    const {times} = distribution;
    const factor = times === undefined ? 1 : (drawn[times] ?? given[times]);
    if (typeof factor !== 'number')
      throw invalidStudy(`random.${name} is times "${times}", which is not a numeric setting.`);
    const value = draw(distribution, random.fork(name));
    drawn[name] = typeof value === 'number' ? nearestAllowed(name, value * factor) : value;
  }
  return drawn;
}

function requireConsistent(study: Study): void {
  const {set, grid, random, by = [], expect} = study;
  const names = [set, grid, random].flatMap(Object.keys);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw invalidStudy(`${twice} is in more than one of set, grid and random.`, 'Keep one of them.');
  if (SESSION_AXIS in grid) throw invalidStudy('grid has an axis called session.', 'List them under sessions.');
  for (const [name, values] of Object.entries(grid))
    if (new Set(values).size < values.length)
      throw invalidStudy(`grid.${name} lists a value twice.`, 'Use samples to repeat.');
  for (const [name, {uniform, log_uniform, normal, choice, times}] of Object.entries(random)) {
    const stated = times ? [] : (uniform ?? log_uniform ?? choice ?? normal!.slice(0, 1));
    for (const value of stated) checkSettings({[name]: value});
  }
  const stray = by.find(name => !Object.hasOwn(random, name));
  if (stray) throw invalidStudy(`by lists ${stray}, which is not under random.`);
  const axes = new Map(Object.entries(axesOf(study)));
  for (const [name, value] of expect.flatMap(({where = {}}) => Object.entries(where)))
    if (!axes.get(name)?.includes(value))
      throw invalidStudy(`expect has where ${name}: ${value}, which is not in the grid.`);
}

function caseAt(study: Study, base: Rig, point: Settings, sample: number): StudyCase {
  const {[SESSION_AXIS]: sessionName = Object.keys(study.sessions)[0], [FAULT_AXIS]: fault = 'none', ...varied} = point;
  const seed = `${study.seed}/${sample}`;
  const random = seededRandom(seed);
  const given = changed(base, checkSettings({...study.set, ...varied}));
  const drawn = drawSettings(study, given.settings, random.fork('settings'));
  const rig = changed(given, checkSettings(drawn));
  const faults = [...study.faults, ...(fault === 'none' ? [] : [String(fault)])];
  const trial = {
    rig,
    logs: study.sessions[sessionName],
    faults: faults.map(text => parseFault(text, FAULT_SIGNALS)),
    seed,
    session: study.bench === 'none' ? emptySession() : benchSession(rig.settings, random.fork('bench')),
  };
  return {point, sample, drawn, trial};
}

/** Sample by sample, so that a study which is stopped early has seen every point. */
export function casesOf(study: Study, base: Rig): StudyCase[] {
  requireConsistent(study);
  const points = gridPoints(study);
  return Array.from({length: study.samples}, (_, i) => points.map(point => caseAt(study, base, point, i + 1))).flat();
}
