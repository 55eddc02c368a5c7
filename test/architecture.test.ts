import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/package.ts';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const allowed = new Map(
  Array.from(read('ARCHITECTURE.md').matchAll(/^\| `src\/(\w+)` \|.*\|(.*)\|$/gm), ([, folder, imports]) => [
    folder,
    imports.match(/\w+/g) ?? [],
  ]),
);

test('each folder of the table imports only from those above it', () => {
  const order = [...allowed.keys()];
  const folders = readdirSync(packagePath('src')).filter((name) => !name.endsWith('.ts'));
  expect(order.toSorted()).toEqual(folders.toSorted());
  for (const [folder, imports] of allowed)
    expect(order.slice(0, order.indexOf(folder))).toEqual(expect.arrayContaining(imports));
});

test.each([...allowed])('src/%s imports what the table allows', (folder, imports) => {
  const files = readdirSync(packagePath(`src/${folder}`), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const strays = files.flatMap((name) => {
    const file = posix.join(folder, name.replaceAll('\\', '/'));
    const targets = Array.from(read(`src/${file}`).matchAll(/(?:from |import\()'(\.[^']+)'/g), ([, path]) =>
      posix.join(posix.dirname(file), path),
    );
    return targets
      .filter((target) => ![folder, ...imports, 'errors.ts', 'package.ts', 'wasm.ts'].includes(target.split('/')[0]))
      .map((target) => `${file} -> ${target}`);
  });
  expect(strays).toEqual([]);
});
