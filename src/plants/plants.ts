import {type CarOptions, CarPlant} from './car/car-plant.js';
import type {Plant} from './plant.js';
import {SKID_STEER_PLANT} from './skid-steer/skid-steer-plant.js';

/** Names a plant, in a form that can be sent to a thread. */
export type PlantChoice = ({name: 'car'} & CarOptions) | {name: 'skid-steer'};

export function plantOf(choice: PlantChoice, kernel: WebAssembly.Module): Plant {
  return choice.name === 'car' ? new CarPlant(choice, kernel) : SKID_STEER_PLANT;
}
