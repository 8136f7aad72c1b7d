import {vehicleFromValues} from '../src/domain/vehicle-values.js';

/** The stock car of the parameter table, with some values changed. */
export const stockVehicle = (values = {}, drivetrain = {}) =>
  vehicleFromValues(values, {layout: '4WD', differential: 'open', ...drivetrain});
