import { ensureBuilt } from './setup.js';

await ensureBuilt({ force: true });
