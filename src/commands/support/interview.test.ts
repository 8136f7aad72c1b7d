import {Readable} from 'node:stream';
import {describe, expect, it, vi} from 'vitest';
import {interview} from './interview.js';

const NAMED = {
  name: 'a',
  surface: 'b',
  compound: 'c',
  contributor: 'd',
  layout: '4WD',
  differential: 'open',
  tools: {},
};

async function answered(lines, readings = {}) {
  const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const answers = await interview({...NAMED, readings}, Readable.from([lines.map(line => `${line}\n`).join('')]));
  quiet.mockRestore();
  return answers.readings;
}

describe('the interview', () => {
  it('asks for the wheelbase first, and keeps it when the weights are skipped', async () => {
    expect(await answered(['330mm', '', '', '', '', '', '1.9', '', '3.7'])).toEqual({
      wheelbase: 0.33,
      front_axle: 1.9,
      mass: 3.7,
    });
  });

  it('goes back, and Enter keeps what was answered', async () => {
    const readings = await answered(['<', '0.33', '0.25', 'back', '<', '0.32', '', 'wide', '0.26']);
    expect(readings).toEqual({wheelbase: 0.32, track_front: 0.25, track_rear: 0.26});
  });

  it('leaves out what a flag gave', async () => {
    expect(await answered(['0.25'], {wheelbase: 0.3})).toEqual({wheelbase: 0.3, track_front: 0.25});
  });
});
