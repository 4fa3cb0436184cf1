import { Command, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { UNAUTHENTICATED_MODES } from '../proxy/access/policy.ts';
import { LOG_LEVELS } from '../proxy/settings.ts';
import { joinParamValues, ROUTES } from '../src/core/api/routes.ts';
import { InputError } from '../src/core/model/errors.ts';
import type { Params } from '../src/core/model/link.ts';
import type { Parameter } from '../src/core/model/parameter.ts';
import { addSourceOptions, collectOptionValues } from './sources.ts';
import { escapeText } from './terminal/text.ts';

const EXAMPLES = `
Examples:
  vacancy                                   serve the demo
  vacancy --mesos master1,master2 --yarn rm1:8088
  vacancy report --hadoop-conf /etc/hadoop/conf
  vacancy fit --mesos master1 --role web --cpus 1 --mem 8GiB --count 100

Exit codes: 0 done; 1 fit found too little room; 2 no response, unknown, or bad input.`;

/** Each command loads its own code when it runs, and passes its exit code to `setExitCode`. */
export function createProgram(setExitCode: (exitCode: number) => void): Command {
  const program = new Command('vacancy')
    .description('How much room is really left on Apache Mesos and Hadoop YARN, for whom, and why not more.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(escapeText(redactCredentials(text))) })
    .showHelpAfterError('Add --help for the flags.')
    .addHelpText('after', EXAMPLES);

  const addCommand = (usage: string, description: string, isDefault = false): Command =>
    addSourceOptions(program.command(usage, { isDefault }).description(description));

  addCommand('serve', 'serve the dashboard and its API; with no source, the demo', true)
    .option('--listen <host:port>', 'where to listen (default: 127.0.0.1:8710)')
    .option('--base-path <path>', 'serve under this prefix, such as /vacancy')
    .option('--refresh <time>', 'how often each cluster is read (default: 10s)')
    .option('--allow-host <name>', 'also accept this Host header; may be repeated', collectOptionValues)
    .option('--access-token-file <file>', 'require the access token in this file')
    .addOption(
      new Option('--access <who>', 'listen off loopback with no token')
        .choices(UNAUTHENTICATED_MODES)
        .conflicts('accessTokenFile'),
    )
    .addOption(new Option('--log-level <level>', '(default: info)').choices(LOG_LEVELS))
    .allowExcessArguments()
    .action(async (options, { args }: Command) => {
      if (args.length > 0) {
        const argument = redactCredentials(args[0] as string).slice(0, 60);
        throw new InputError(
          `"${argument}" is neither a command nor a flag; use serve, report, fit, capture or doctor.`,
        );
      }
      setExitCode(await (await import('./commands/serve.ts')).runServe(options));
    });

  addCommand('report', "print every cluster's totals, tenants and partitions")
    .option('--json', 'print JSON, with every node')
    .action(async (options) => setExitCode(await (await import('./commands/report.ts')).runReport(options)));

  const fitCommand = addCommand('fit', 'say how many tasks of one shape can start now, and why not more');
  const getFitParams = addParameterOptions(fitCommand, ROUTES.fit.parameters);
  fitCommand
    .option('--json', 'print JSON')
    .action(async (options) => setExitCode(await (await import('./commands/fit.ts')).runFit(options, getFitParams())));

  addCommand('capture', "save one cluster's responses, without secrets, for --snapshot")
    .argument('<file>', 'where to save it; a name ending in .gz is compressed, and - is standard output')
    .action(async (file, options) =>
      setExitCode(await (await import('./commands/capture.ts')).runCaptureCommand(options, file)),
    );

  addCommand('doctor', 'request each endpoint, and report what works, what is missing and what that costs').action(
    async (options) => setExitCode(await (await import('./commands/doctor.ts')).runDoctor(options)),
  );

  return program;
}

/** Adds one flag per parameter. The returned function gives their values once the arguments are parsed. */
function addParameterOptions(command: Command, parameters: readonly Parameter[]): () => Params {
  const valuesByName: Record<string, string[]> = {};
  for (const { name, valueName, description, isRepeatable } of parameters) {
    command.option(valueName === null ? `--${name}` : `--${name} <${valueName}>`, description);
    command.on(`option:${name}`, (value = 'true') => {
      const previousValues = valueName === null ? [] : (valuesByName[name] ?? []);
      if (previousValues.length > 0 && !isRepeatable) throw new InputError(`--${name}: give it only once.`, name);
      valuesByName[name] = [...previousValues, value];
    });
  }
  return () => joinParamValues(valuesByName);
}

/** A mistyped flag is echoed with its value, which may be an address with a password. */
const redactCredentials = (text: string): string => text.replace(/[^\s/='"]+:[^\s/]*@/g, '');
