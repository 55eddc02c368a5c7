import { Argument, type Command } from 'commander';
import type { StanzaSetup } from '../annotate/stanza/installation.ts';

export function registerSetup(program: Command): void {
  program
    .command('setup')
    .description(
      'install Stanza and its models, or the libraries of the Python learners, in a private Python environment',
    )
    .addArgument(new Argument('<what>', 'what to install').choices(['stanza', 'learn']))
    .option('--models <folder>', "copy a folder of Stanza's models, in place of the download")
    .option('--python <program>', 'the Python to make the environment from')
    .action(async (what: string, options: StanzaSetup) => {
      if (what === 'learn') {
        const versions = await (await import('../learn/python.ts')).setUpLearning(options.python);
        console.error(
          `Ready: ${Object.entries(versions)
            .map((pair) => pair.join(' '))
            .join(', ')}. "cvmcorpus classify train --help" lists the learners.`,
        );
        return;
      }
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
