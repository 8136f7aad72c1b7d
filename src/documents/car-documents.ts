// The files of a SlipX car directory, as their schemas describe them.
import type {Car, Provenance} from '../domain/car.js';
import {type ParameterName, PARAMETERS} from '../domain/parameters.js';
import type {AxleName, Differential, Layout} from '../domain/vehicle.js';

export const REPORT_FILE = 'report.html';
export const IDENTIFICATION_FILE = 'identification.json';

export interface CarDocument {
  name: string;
  dynamics: string;
  limits: string;
  provenance: string;
  sensors?: string;
  tyres_dir?: string;
}

export type TyreReference = Pick<Car, 'compound' | 'surface'>;

export interface DynamicsDocument {
  tyres: Record<AxleName, TyreReference>;
  drivetrain: {layout: Layout; differential: Differential};
  numerics?: {v_eps?: number};
}

export interface TyreDocument extends TyreReference {
  nominal_load?: number;
  provenance: Provenance;
}

export type Tree = {[key: string]: unknown};

export const tyreFileName = ({compound, surface}: TyreReference): string => `${compound}_${surface}.yaml`;

/** The parameters that one kind of file holds, each with its keys there. */
export function storedIn(kind: 'dynamics' | 'limits' | 'tyre'): {name: ParameterName; keys: string[]}[] {
  return PARAMETERS.flatMap(({name, stored, front}) =>
    stored?.startsWith(`${kind}:`) && !front ? [{name, keys: stored.slice(kind.length + 1).split('.')}] : [],
  );
}
