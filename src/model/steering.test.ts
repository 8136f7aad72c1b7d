import fc from 'fast-check';
import {expect, test} from 'vitest';
import {withPlay} from './steering.js';

test('the wheels stand still until the command has crossed the play', () => {
  expect([...withPlay(Float64Array.of(0, 1, 5, 4, 1, 0, -3), 2).value]).toEqual([0, 0, 3, 3, 3, 2, -1]);
});

test('the side is the derivative by the play', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({min: -20, max: 20}), {minLength: 1}),
      fc.integer({min: 0, max: 6}),
      (commands, whole) => {
        const [at, beyond] = [0.21, 0.22].map(part => withPlay(Float64Array.from(commands), whole + part));
        at.value.forEach((value, i) => expect((beyond.value[i] - value) / 0.01).toBeCloseTo(at.side[i], 6));
      },
    ),
    {seed: 13},
  );
});
