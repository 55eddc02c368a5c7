import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import { LANGUAGES } from '../text/model.ts';
import type { AnnotateFileOptions } from './annotate-file.ts';
import { annotatorOption } from './build.ts';

export function registerAnnotate(program: Command): void {
  program
    .command('annotate')
    .description('annotate one file and print it as CoNLL-U')
    .argument('<file>', 'a document in any format that build reads, or CoNLL-U')
    .option('--keep-tokens', 'keep the sentences, tokens and words of a CoNLL-U file')
    .addOption(annotatorOption())
    .option('--stanza-models <folder>', "a folder of Stanza's models")
    .addOption(new Option('--language <code>', 'the language of every sentence').choices(LANGUAGES))
    .action(async (file: string, options: AnnotateFileOptions) => {
      const { annotateFile } = await import('./annotate-file.ts');
      const note = (message: string) => console.error(message);
      await pipeline(annotateFile(file, options, note), process.stdout, { end: false }).catch((error) => {
        // The reader, such as `head`, has seen enough.
        if (error.code !== 'EPIPE') throw error;
      });
    });
}
