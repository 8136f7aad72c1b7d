import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {root} from './support.js';

const read = file => fs.readFileSync(path.join(root, file), 'utf8');
const pages = fs.readdirSync(path.join(root, 'docs')).flatMap(name => (name.endsWith('.md') ? `docs/${name}` : []));
const anchorOf = heading =>
  heading
    .toLowerCase()
    .replace(/^#+ |[^\w -]/g, '')
    .replaceAll(' ', '-');

function leadsSomewhere(page, link) {
  const [name, anchor] = link.split('#');
  const target = name ? path.join(path.dirname(page), name) : page;
  if (!fs.existsSync(path.join(root, target))) return false;
  const headings = anchor && read(target).match(/^#+ .*/gm);
  return !anchor || headings.map(anchorOf).includes(anchor);
}

describe('the manual', () => {
  it('is listed in the README', () => {
    expect(pages.filter(page => !read('README.md').includes(`](${page})`))).toEqual([]);
  });

  it.each(['README.md', 'fixtures/README.md', ...pages])('has no dead link in %s', page => {
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);
    expect(links.filter(link => !leadsSomewhere(page, link))).toEqual([]);
  });

  it('shows each drawing, with a text in its place for those who cannot see it', () => {
    const shown = pages.flatMap(page => [...read(page).matchAll(/!\[[^\]]+\]\(pictures\/([^)]+)\)/g)]);
    const drawings = fs.readdirSync(path.join(root, 'docs', 'pictures'));
    expect(new Set(shown.map(([, name]) => name))).toEqual(new Set(drawings));
  });

  it('has every page that the code names', () => {
    const sources = fs.readdirSync(path.join(root, 'src'), {recursive: true}).filter(name => /\.ts$/.test(name));
    const named = sources.flatMap(name => read(path.join('src', name)).match(/docs\/[a-z-]+\.md/g) ?? []);
    expect(named.filter(page => !pages.includes(page))).toEqual([]);
  });

  it('says what each dependency is for', () => {
    const {dependencies, devDependencies} = JSON.parse(read('package.json'));
    const names = Object.keys({...dependencies, ...devDependencies}).filter(name => !name.startsWith('@types/'));
    expect(names.filter(name => !read('docs/architecture.md').includes(`\`${name}\``))).toEqual([]);
  });
});
