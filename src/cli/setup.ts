import { Argument, type Command } from 'commander';
import type { StanzaSetup } from '../annotate/stanza/installation.ts';

export function registerSetup(program: Command): void {
  program
    .command('setup')
    .description('install Stanza in a private Python environment, and get its Portuguese models')
    .addArgument(new Argument('<what>', 'what to install').choices(['stanza']))
    .option('--models <folder>', "copy a folder of Stanza's models, in place of the download")
    .option('--python <program>', 'the Python to make the environment from')
    .action(async (_what: string, options: StanzaSetup) => {
      const { setUpStanza } = await import('../annotate/stanza/installation.ts');
      console.error('Setting up Stanza. With PyTorch it takes several gigabytes, and some minutes.');
      console.error(
        `Stanza is ready, with its models in ${await setUpStanza(options)}. Use it with --annotator stanza.`,
      );
    });

  program
    .command('doctor')
    .description('show what is installed')
    .action(async () => {
      const { diagnose } = await import('./doctor.ts');
      for (const [part, state] of await diagnose()) console.log(`${part.padEnd(20)}${state}`);
    });
}
