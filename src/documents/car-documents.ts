// The files of a SlipX car directory, as their schemas describe them.
import type {Provenance} from '../domain/car.js';
import {PARAMETERS, PER_AXLE} from '../domain/parameters.js';
import type {Differential, Layout} from '../domain/vehicle.js';

export const IDENTIFICATION_FILE = 'identification.json';
export const AXLES = ['front', 'rear'] as const;
export type Axle = (typeof AXLES)[number];

export interface CarDocument {
  name: string;
  dynamics: string;
  limits: string;
  provenance: string;
  sensors?: string;
  tyres_dir?: string;
}

export interface TyreReference {
  compound: string;
  surface: string;
}

export interface DynamicsDocument {
  tyres: Record<Axle, TyreReference>;
  drivetrain: {layout: Layout; differential: Differential};
  numerics?: {v_eps?: number};
}

export interface TyreDocument extends TyreReference {
  nominal_load?: number;
  provenance: Provenance;
}

export type Tree = {[key: string]: unknown};

export const tyreFileName = ({compound, surface}: TyreReference): string => `${compound}_${surface}.yaml`;

const isRearTyreValue = (name: string): boolean => PER_AXLE.some(plain => name === `${plain}_rear`);

/** The parameters that one kind of file holds, each with its keys there. */
export function storedIn(kind: 'dynamics' | 'limits' | 'tyre'): {name: string; keys: string[]}[] {
  return PARAMETERS.flatMap(({name, stored}) =>
    stored?.startsWith(`${kind}:`) && !isRearTyreValue(name)
      ? [{name, keys: stored.slice(kind.length + 1).split('.')}]
      : [],
  );
}
