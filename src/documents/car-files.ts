import {dset} from 'dset';
import type {Car, Provenance, SensorEntry} from '../domain/car.js';
import type {Values} from '../domain/parameters.js';
import {type AxleName, AXLES} from '../domain/vehicle.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {staticAxleLoad} from '../model/chassis.js';
import {IDENTIFICATION_FILE, storedIn, type Tree, tyreFileName, type TyreReference} from './car-documents.js';
import {tyreLabel} from './car-labels.js';
import {requireValid} from './schema-errors.js';
import {yamlText} from './yaml-text.js';

/** A value that the car lacks is left out, with its block if that is then empty. */
function treeOf(values: Partial<Values>, kind: 'dynamics' | 'limits' | 'tyre'): Tree {
  const tree: Tree = {};
  for (const {name, keys} of storedIn(kind)) if (Number.isFinite(values[name])) dset(tree, keys, values[name]);
  return tree;
}

/** Stated at the load that it carries on this car, so that SlipX restates nothing. */
function tyreValues({vehicle}: Car, axle: AxleName): Tree {
  const stiffness = axle === 'front' ? {c_alpha_f: vehicle.c_alpha_f / 2} : {c_alpha_r: vehicle.c_alpha_r / 2};
  const values = {...vehicle[`tyre_${axle}`], ...stiffness, c_kappa: vehicle.c_kappa};
  return {nominal_load: staticAxleLoad(vehicle, axle) / 2, ...treeOf(values, 'tyre')};
}

/** The car's provenance, cut down to what concerns one tyre. */
function tyreProvenance({identification, label: ofCar}: Car, provenance: Provenance, axle: AxleName): Provenance {
  const {source, method, date, contributor, vehicle, data, residuals: all, notes} = provenance;
  const label = identification ? tyreLabel(identification, axle) : ofCar;
  const own = (name: string): string =>
    axle === 'rear' && identification?.parameters[`${name}_rear`] ? `${name}_rear` : name;
  const otherAxle = axle === 'front' ? 'c_alpha_r' : 'c_alpha_f';
  const names = storedIn('tyre').flatMap(({name}) => (name === otherAxle ? [] : own(name)));
  const residuals = Object.fromEntries(Object.entries(all ?? {}).filter(([name]) => names.includes(name)));
  const claims = label === 'identified' ? {contributor: contributor ?? '', residuals} : {contributor};
  return {label, source, method, date, vehicle, ...claims, data, notes};
}

/** SlipX 0.2.0 knows two compounds, so there the surface tells the front tyre from the rear. */
function tyreReference({compound, surface}: Car, suffix: string, slipx020: boolean): TyreReference {
  if (!slipx020) return {compound: compound.slice(0, 64 - suffix.length) + suffix, surface};
  return {
    compound: /sponge|foam/.test(compound) ? 'sponge' : 'rubber',
    surface: surface.slice(0, 64 - suffix.length) + suffix,
  };
}

function sensorFor020({name, type, rate, phase, mount, latency: given, dropout_probability}: SensorEntry): Tree {
  const stddev = given?.jitter === undefined ? undefined : given.jitter / Math.sqrt(3);
  const latency = given && {constant: given.constant, jitter_stddev: stddev};
  return {name, type, rate, phase, mount, latency, dropout_probability};
}

function dynamicsOf({vehicle}: Car, values: Values, tyres: TyreReference[]): Tree {
  const {layout, differential, v_eps} = vehicle;
  const {mass, geometry, inertia, resistance, drivetrain} = treeOf(values, 'dynamics');
  const preload = differential === 'lsd' || vehicle.lsd_preload > 0 ? (drivetrain as Tree) : {};
  return {
    mass,
    geometry,
    inertia,
    tyres: {front: tyres[0], rear: tyres[1]},
    drivetrain: {layout, differential, ...preload},
    resistance,
    numerics: {v_eps},
  };
}

/**
 * The files of a car directory, by their names in it. Each is held to its schema before it is handed out.
 * `slipx020` writes what the released SlipX 0.2.0 loads.
 */
export function carFiles(car: Car, {slipx020 = false} = {}): Map<string, string> {
  const version = {schema_version: slipx020 ? '0.2.0' : '0.5.0'};
  const files = new Map<string, string>();
  const add = (kind: string, comment: string, content: object, name = `${kind}.yaml`): void => {
    files.set(name, yamlText(requireValid({...version, ...content}, kind, `The car's ${name}`), comment));
  };
  const values = valuesOfVehicle(car.vehicle, car.body);
  const provenance = {...car.provenance, label: car.label, data: slipx020 ? undefined : car.provenance.data};
  const tyres = AXLES.map(axle => tyreValues(car, axle));
  // A fit keeps two files even for equal values, as each axle has its own label and error bar.
  const isOneTyre = !car.identification && JSON.stringify(tyres[0]) === JSON.stringify(tyres[1]);
  const references = AXLES.map(axle => tyreReference(car, isOneTyre ? '' : `-${axle}`, slipx020));
  const parts = {
    dynamics: 'dynamics.yaml',
    limits: 'limits.yaml',
    provenance: 'provenance.yaml',
    sensors: car.sensors && 'sensors.yaml',
  };

  add('car', `A SlipX car directory. Its label is ${car.label}.`, {name: car.name, ...parts});
  add(
    'dynamics',
    'SI units. lf and lr are the distances from the centre of gravity to each axle.',
    dynamicsOf(car, values, references),
  );
  add('limits', 'SI units. Torques and speeds are at the wheels.', treeOf(values, 'limits'));
  add('provenance', 'Where the values come from. Stiffnesses here are per axle.', provenance);
  const sensors = slipx020 ? car.sensors?.map(sensorFor020) : car.sensors;
  if (sensors) add('sensors', 'Rates in Hz, latencies in seconds.', {sensors});
  AXLES.forEach((axle, i) => {
    const content = {...references[i], ...tyres[i], provenance: {...version, ...tyreProvenance(car, provenance, axle)}};
    add('tyre', 'One tyre at its nominal load. An axle has two.', content, `tyres/${tyreFileName(references[i])}`);
  });
  if (car.identification) {
    const text = JSON.stringify(car.identification, null, 2).replace(/\[[-+\d.e,\s]+\]/g, row =>
      row.includes('\n') ? row.replace(/\s+/g, '') : row,
    );
    requireValid(JSON.parse(text), 'identification', `The car's ${IDENTIFICATION_FILE}`);
    files.set(IDENTIFICATION_FILE, `${text}\n`);
  }
  return files;
}
