#!/usr/bin/env node
import {main} from '../dist/commands/support/main.js';

await main(process.argv.slice(2), import.meta.url);
