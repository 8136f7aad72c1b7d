import fc from 'fast-check';
import {expect, it} from 'vitest';
import {html, jsonScript} from './html.js';
import {estimateTable, findingList} from './tables.js';

it('escapes text, and nests markup and lists', () => {
  const items = ['<', 0].map(item => html`<i>${item}</i>`);
  expect(html`<b title="${`"'&`}">${items}${undefined}${false}</b>`.markup).toBe(
    '<b title="&quot;&#39;&amp;"><i>&lt;</i><i>0</i></b>',
  );
});

it('lets no text open a tag, leave an attribute or close a script', () => {
  const text = fc.string({unit: fc.constantFrom('<', '>', '"', "'", '&', '</script>', '<!--', '\\', '\u2028', 'a')});
  const property = fc.property(text, words => {
    expect(html`${words}`.markup).not.toMatch(/[<>"']/);
    const [, json] = jsonScript({words}).markup.match(/^<script type="application\/json">([^<]*)<\/script>$/);
    expect(JSON.parse(json)).toEqual({words});
  });
  fc.assert(property, {seed: 1});
});

it('shows a bound as a bound, with the value in use', () => {
  const estimate = {label: 'provisional', value: 0.9, unit: '1', at_least: 0.62, reason: 'It never slid.'};
  const {markup} = estimateTable([{name: 'mu_y0', meaning: 'Friction', estimate}]);
  expect(markup).toMatch(/at least 0\.62.*provisional.*It never slid\. The value in use is 0\.9\./s);
});

it('lists the gravest finding first, and what logs share once', () => {
  const note = log => ({code: 'imu-units', severity: 'info', message: 'It reads in g.', log});
  const {markup} = findingList([note('a'), note('b'), {code: 'gap', severity: 'warning', message: 'A hole.'}]);
  expect(markup).toMatch(/A hole.*a; b.*It reads in g/s);
  expect(markup.match(/<li>/g)).toHaveLength(2);
});
