#!/usr/bin/env node
import {createRequire} from 'node:module';

// Quicker than import, which first scans a CommonJS file for its exports.
const {main} = createRequire(import.meta.url)('../dist/cli/main.cjs');

await main(process.argv.slice(2), import.meta.url);
