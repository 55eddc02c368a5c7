import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

// Starts a command that serves, and returns the address that it prints. It is stopped when the test ends.
export async function serving(program, args, options, { onTestFinished }) {
  const child = spawn(program, [...args, '--port', '0'], { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGINT');
    await closed;
  });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors += text;
  });
  for await (const line of createInterface({ input: child.stdout })) return /http:\S+[^/]/.exec(line)[0];
  await closed;
  throw new Error(`The server did not start.\n${errors}`);
}
