/**
 * Times the segmenter on folders of .txt and .md files, on one core.
 * Usage: npx tsx scripts/time-text.ts FOLDER...
 */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { segment } from '../src/text/segment.ts';

for (const folder of process.argv.slice(2)) {
  const files = readdirSync(folder).map((file) => ({ file, text: readFileSync(join(folder, file), 'utf8') }));
  let tokens = 0;
  const start = performance.now();
  for (const { file, text } of files) {
    for (const sentence of segment(text, { markdown: file.endsWith('.md') })) tokens += sentence.tokens.length;
  }
  console.log(`${folder}: ${tokens} tokens, ${Math.round(tokens / (performance.now() - start))}k tokens/s`);
}
