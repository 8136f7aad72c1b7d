import fs from 'node:fs';
import {hashOf} from '../host/hash.js';
import type {Host} from '../host/host.js';
import {nodeHost, packagePath} from '../node/host.js';
import {
  CANONICAL_CAR,
  type ComparedRun,
  compareRun,
  CONFORMANCE_TOLERANCE,
  type ConformanceRun,
  conformanceRuns,
  STEP_STEER,
} from '../validate/conformance.js';

const PROMISES = [
  'On one machine with one build of Node, every run gives the same hash.',
  `On other machines, the final state is within ${CONFORMANCE_TOLERANCE} of the reference. The hash may differ there, because processors and builds of Node may round the last bit of a sine differently.`,
];

export interface Conformance {
  manifest: ReturnType<Host['software']> & {
    step_steer: typeof STEP_STEER;
    car_sha256: string;
  };
  /** Of L2 with RK4, which is SlipX's default. */
  trajectory_hash: string;
  runs: ComparedRun[];
  /** Where the reference was recorded. */
  reference: {node: string; platform: string};
  conforms: boolean;
  promises: string[];
}

/** Runs the canonical step steer here, and holds it to the run that ships in fixtures/. */
export function checkConformance(): Conformance {
  const recorded: Conformance['reference'] & {runs: ConformanceRun[]} = JSON.parse(
    fs.readFileSync(packagePath('fixtures/conformance.json'), 'utf8'),
  );
  const runs = conformanceRuns().map(run => compareRun(run, recorded.runs));
  return {
    manifest: {
      ...nodeHost.software(),
      step_steer: STEP_STEER,
      car_sha256: hashOf(JSON.stringify(CANONICAL_CAR)),
    },
    trajectory_hash: runs[0].trajectory_hash,
    runs,
    reference: {node: recorded.node, platform: recorded.platform},
    conforms: runs.every(run => run.conforms),
    promises: PROMISES,
  };
}
