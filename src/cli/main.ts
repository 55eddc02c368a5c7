#!/usr/bin/env node
import { UserError } from '../errors.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`The output could not be written: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? undefined : 1);
});

try {
  const [first, second] = process.argv.slice(2);
  const program = await createProgram([first === 'help' ? second : first]);
  await program.parseAsync();
} catch (error) {
  // Errors from worker threads keep their name, but not their class.
  console.error(error instanceof UserError || (error as Error).name === 'UserError' ? (error as Error).message : error);
  process.exitCode = 1;
}
