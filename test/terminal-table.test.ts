import {afterEach, expect, test} from 'vitest';
import {formatTable} from '../src/commands/support/terminal.js';

const ROWS = [
  ['c_alpha_f', '110', 'Front cornering stiffness, per axle'],
  ['mu_y0', '0.7', 'Lateral friction'],
];
const {isTTY, columns} = process.stdout;
afterEach(() => void Object.assign(process.stdout, {isTTY, columns}));

test("a table's last column wraps under itself on a narrow terminal", () => {
  Object.assign(process.stdout, {isTTY: true, columns: 40});
  expect(formatTable(ROWS).split('\n')).toEqual([
    '  c_alpha_f  110  Front cornering',
    '                  stiffness, per axle',
    '  mu_y0      0.7  Lateral friction',
  ]);
});

test('in a pipe each row stays one line', () => {
  Object.assign(process.stdout, {isTTY: false, columns: 40});
  expect(formatTable(ROWS).split('\n')).toHaveLength(2);
});
