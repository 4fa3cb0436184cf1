import { pathToFileURL } from 'node:url';
import { CLI_FILE, ensureBuilt } from './setup.js';

await ensureBuilt();
// npm changes to the package's directory, but paths in flags are relative to the user's working directory.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(CLI_FILE).href);
