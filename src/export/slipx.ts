import {carFiles} from '../documents/car-files.js';
import {bodyInClass, slipxFindings} from '../documents/slipx-rules.js';
import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import {findParameter} from '../domain/parameters.js';
import {Refusal} from '../domain/refusal.js';
import {guessCaveat} from '../pace/caveats.js';
import type {Target} from './target.js';

/** A car directory for the released SlipX 0.2.0. The values and their labels stay as they are. */
export const slipx: Target = {
  takes: [],
  draft(car) {
    const body = bodyInClass(car.body);
    const error = slipxFindings(car.vehicle, body).find(({severity}) => severity === 'error');
    if (error) throw new Refusal(error.code, error.message, error.fix!);
    const resized = (['length', 'width'] as const)
      .filter(name => body[name] !== car.body[name])
      .map(
        name =>
          `SlipX loads only cars of the 1/10 class, so the ${name} is ${body[name]} m here, and not the car's ${car.body[name]} m. This does not affect the simulation.`,
      );
    const notes = [car.provenance.notes ?? [], resized].flat().join(' ') || undefined;
    // The report stays with the car that it was made for.
    const converted: Car = {...car, body, provenance: {...car.provenance, notes, validation_report: undefined}};
    const uses = Object.keys(carEstimates(car)).filter(name => findParameter(name)?.stored);
    return {
      caveats: guessCaveat(car, "The files hold the best guess for the whole car's friction"),
      notes: ['These files are in the schema of SlipX 0.2.0, which later versions read too.', ...resized],
      files: [...carFiles(converted, {slipx020: true})].map(([name, text]) => ({name, uses, render: () => text})),
    };
  },
};
