import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {defineConfig} from 'vitest/config';

const source = fileURLToPath(new URL('src', import.meta.url));
const built = fileURLToPath(new URL('dist', import.meta.url));

export default defineConfig({
  plugins: [
    {
      // Tests run what the build wrote. Vitest's own modules reach every import through a getter, which slows a fit.
      name: 'built-modules',
      enforce: 'pre',
      resolveId(id, importer) {
        const file = id.startsWith('.') && importer ? path.resolve(path.dirname(importer), id) : '';
        return file.startsWith(source + path.sep) ? built + file.slice(source.length) : null;
      },
    },
  ],
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    server: {deps: {external: [/\/dist\//]}},
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // By default one core is left idle, which is half of a two-core machine.
    maxWorkers: '100%',
  },
});
