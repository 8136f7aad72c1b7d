import fs from 'node:fs';
import path from 'node:path';

function noticeOf(folder) {
  const {name, license, author} = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const file = fs.readdirSync(folder).find(entry => /^licen[cs]e/i.test(entry));
  const text = file ? fs.readFileSync(path.join(folder, file), 'utf8') : `${license}, ${author?.name ?? author}`;
  return {name, text: text.trim()};
}

/** The licence of every package that has a module in a bundle. Packages with the same text share it. */
export function licences(moduleIds) {
  const packageOf = id => id.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? [];
  const notices = [...new Set(moduleIds.filter(path.isAbsolute).flatMap(packageOf))].sort().map(noticeOf);
  const namesWith = text => notices.flatMap(notice => (notice.text === text ? notice.name : [])).join(', ');
  return [...new Set(notices.map(({text}) => text))].map(text => `${namesWith(text)}\n\n${text}\n`).join('\n');
}
