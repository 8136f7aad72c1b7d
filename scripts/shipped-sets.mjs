// Fits and submits the shipped sets again, into registry/cars/. Build first.
//   node scripts/shipped-sets.mjs LOGS
// LOGS holds real/delft/, real/zurich/, real/drifting/ and proving-ground/stock/, each with its session.yaml and its logs.
import fs from 'node:fs';
import path from 'node:path';
import {parse, stringify} from 'yaml';
import {carFiles} from '../dist/documents/car-files.js';
import {writeOutputDirectory} from '../dist/node/output.js';
import {vehicleFromValues} from '../dist/domain/vehicle-values.js';
import {root, scratchFolder, slipxId} from './support.mjs';

const FITTED = {
  'proving-ground/stock': {
    team: 'slipx-id',
    name: 'simulated',
    vehicle: 'A simulated car with the stock F1TENTH sensors.',
  },
  'real/delft': {
    team: 'tu_delft',
    'outside-class': true,
    'logs-url': 'https://github.com/Lorenzo-Lyons/DART',
    vehicle:
      "DART, a small 4WD car under motion capture. Mass, lf, lr and izz (a box estimate) are its owners' figures. The other bench values are estimates that the session gave as measured.",
  },
  'real/zurich': {
    team: 'ini_zurich',
    'logs-url': 'https://github.com/F1Tenth-INI/f1tenth_development_gym',
    vehicle:
      "An F1TENTH car racing indoors. The tracks and the starting izz are estimates that the session gave as measured. The other bench values are its owners' figures.",
  },
  'real/drifting': {
    team: 'wegrzynowski',
    surface: 'indoor',
    'logs-url': 'https://github.com/TeoIlie/Learning-dynamics-models-for-velocity-estimation',
    vehicle:
      "An F1TENTH car at up to 30° of sideslip, under motion capture. The mass and the wheelbase are its owner's figures. The weight split is an estimate, and the other bench values are a stock car's.",
    session: {
      validation: ['unseen.csv'],
      provenance: {contributor: 'slipx-id', source: 'Public logs by Jan Węgrzynowski (MIT)', method: 'Drifting laps'},
    },
  },
};

// prettier-ignore
const REFERENCE_FIGURES = {
  mass: 3.5, izz: 0.05, lf: 0.16, lr: 0.16, h_cog: 0.06, track_front: 0.24, track_rear: 0.24, wheel_radius: 0.05,
  c_alpha_f: 420, c_alpha_r: 420, c_kappa: 120, mu_y0: 1.1, mu_x0: 1.05, k_mu: 0.15, shape_c: 1.68, curvature_e: 0.42,
  relax_length: 0.045, roll_resist: 0.015, drag_coeff: 0.015,
  steer_max: 0.4, steer_rate_max: 10, steer_bandwidth: 45, steer_damping: 0.7, accel_max: 8, decel_max: 12, v_max: 20,
  torque_stall: 2, omega_free: 480, torque_per_amp: 0.01, drive_efficiency: 0.85, current_max: 120, regen_current_max: 40,
  pack_nominal_v: 11.1, pack_v_full: 12.6, pack_v_empty: 9.9, pack_capacity_ah: 5.2, pack_internal_resistance: 0.02,
};

const REFERENCE_CAR = {
  name: 'reference',
  label: 'provisional',
  compound: 'sponge',
  surface: 'carpet',
  vehicle: vehicleFromValues(REFERENCE_FIGURES, {layout: '2WD_rear', differential: 'spool'}),
  body: {length: 0.55, width: 0.3, ixx: 0.025, iyy: 0.07},
  provenance: {
    label: 'provisional',
    source: "The figures of SlipX's reference car, by the SlipX Authors (Apache-2.0). They describe no real car.",
    method: 'Chosen to be typical of the class. Nothing was measured or fitted.',
    date: '2026-08-01',
  },
  findings: [],
};

const [logs] = process.argv.slice(2);
const sessionOf = folder => path.resolve(logs, folder, 'session.yaml');
if (!logs || !Object.keys(FITTED).every(folder => fs.existsSync(sessionOf(folder)))) {
  console.error(`Usage: node scripts/shipped-sets.mjs LOGS\nLOGS must hold ${Object.keys(FITTED).join(', ')}.`);
  process.exit(2);
}

const run = (args, accepted) => slipxId(args, {accepted, cwd: root, stdio: 'inherit'});

function submit(car, options) {
  const flags = Object.entries(options).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  run(['registry', 'submit', car, ...flags, '--out', 'registry', '--force']);
}

const scratch = scratchFolder('shipped-sets');

/** A copy of a folder of logs, whose session has what the registry's bar asks for. */
function extendedSession(folder, additions) {
  const copy = path.join(scratch, folder, 'session.yaml');
  fs.mkdirSync(path.dirname(copy), {recursive: true});
  fs.cpSync(path.resolve(logs, folder), path.dirname(copy), {
    recursive: true,
    filter: file => file !== sessionOf(folder),
  });
  fs.writeFileSync(copy, stringify({...parse(fs.readFileSync(sessionOf(folder), 'utf8')), ...additions}));
  return copy;
}

const reference = path.join(scratch, 'reference');
await writeOutputDirectory(reference, carFiles(REFERENCE_CAR), {kind: 'car'});
submit(reference, {team: 'slipx', reference: true});
for (const [folder, {session: additions, ...options}] of Object.entries(FITTED)) {
  const car = path.join(scratch, path.basename(folder));
  const session = additions ? extendedSession(folder, additions) : sessionOf(folder);
  run(['fit', session, '--out', car]);
  // Again, for the scores of the simpler models. A failing verdict exits 1, and is shipped as it is.
  run(['validate', car, '--session', session, '--force'], [0, 1]);
  submit(car, options);
}
run(['registry', 'check', ...Object.keys(FITTED).flatMap(folder => ['--logs', path.resolve(logs, folder)])]);
