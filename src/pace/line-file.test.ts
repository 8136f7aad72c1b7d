import {describe, expect, it} from 'vitest';
import {withFiles} from '../host/host.js';
import {nodeHost} from '../node/host.js';
import {readLineFile} from './line-file.js';

const read = text => readLineFile(withFiles(nodeHost, [['line.csv', text]]), 'line.csv');
const angles = Array.from({length: 100}, (_, i) => (2 * Math.PI * i) / 100);
const rows = (cells, separator = ',', among = angles) =>
  among.map(at => `${cells(4 * Math.cos(at), 4 * Math.sin(at), at).join(separator)}\n`).join('');
const profile = {speed: angles.map(() => 3.5), acceleration: angles.map(() => -0.25)};
const fixed = value => value.toFixed(5);

const TUM = '# id\n# hash\n# s_m; x_m; y_m; psi_rad; kappa_radpm; vx_mps; ax_mps2\n';
const tumRow = (x, y, at) => [4 * at, x, y, at, 0.25, 9, 0].map(fixed);
const LOCAL =
  '# x_ref_m; y_ref_m; width_right_m; width_left_m; x_normvec_m; y_normvec_m; alpha_m; s_racetraj_m; psi_racetraj_rad; kappa_racetraj_radpm; vx_racetraj_mps; ax_racetraj_mps2\n';

describe('a racing line', () => {
  it.each([
    ["TUM's, with its first point again", TUM + rows(tumRow, '; ', [...angles, 2 * Math.PI])],
    ["TUM's with no header", rows(tumRow, ';')],
    [
      'a reference line with the shift to the racing line',
      LOCAL + rows((x, y, at) => [0.75 * x, 0.75 * y, 1, 1, x / 4, y / 4, 1, 4 * at, at, 0.25, 9, 0].map(fixed), '; '),
    ],
    ['bare points under a title', `sep=,\nTrack of round 2,\n,\n${rows((x, y) => [x, y].map(fixed))}`],
    ['a centre line with its widths', rows((x, y) => [x, y, 1, 1].map(fixed))],
    [
      'millimetres, with a row twice',
      `y (mm),X (mm)\r\n${rows((x, y) => [1000 * y, 1000 * x].map(fixed), ',', [0, ...angles])}`,
    ],
    ['decimal commas', `\ufeffx;y\n${rows((x, y) => [x, y].map(value => fixed(value).replace('.', ',')), ';')}`],
  ])('is read from %s, and again once it has its speeds', async (_, text) => {
    const file = await read(text);
    for (const {line} of [file, await read(file.withSpeeds(profile))]) {
      expect(line.steps).toHaveLength(100);
      expect(Math.max(...line.curvature.map(value => Math.abs(value - 0.25)))).toBeLessThan(0.001);
    }
  });

  it('is written back with nothing changed but its speeds', async () => {
    const written = (await read(TUM + rows(tumRow, '; '))).withSpeeds(profile);
    expect(written).toBe(TUM + rows((...at) => [...tumRow(...at).slice(0, 5), '3.5000', '-0.2500'], '; '));
    const named = (await read(`x,y,note\n${rows((x, y) => [fixed(x), fixed(y), '"a, b"'])}`)).withSpeeds(profile);
    expect(named).toMatch(/^x,y,note,vx_mps\n4.00000,0.00000,"a, b",3.5000\n/);
  });

  it.each([
    [/not a closed lap: it ends 8.0 m from its start/, rows((x, y) => [x, y], ',', angles.slice(0, 51))],
    [
      /crosses itself near \(-?0\.\d+, -?0\.\d+\)/,
      rows(
        (x, y) => [2 * x, (x * y) / 3],
        ',',
        angles.map(at => at + 0.01),
      ),
    ],
    [/turns by 90° in one step/, 'x,y\n0,0\n5,0\n5,5\n0,5\n'],
    [/not in metres/, rows((x, y) => [1000 * x, 1000 * y])],
    [/no x and y columns. It has a, b/, 'a,b\n1,2\n'],
    [/no x or y on line 3/, 'x,y\n1,2\n3,\n4,5\n'],
    [/not a table of points/, '{"wpnts": []}'],
    [/over 50000 points/, `x,y\n${'1,2\n'.repeat(50_001)}`],
  ])('is refused: %s', async (message, text) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
