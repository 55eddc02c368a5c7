// Installs what is missing and compiles into dist/. Plain JavaScript, because it runs before any compiler is there.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
/** @type {import('node:child_process').ExecSyncOptions} */
const options = { cwd: root, stdio: ['ignore', 2, 2] };

/** @type {(tool: string, ...args: string[]) => void} */
const run = (tool, ...args) =>
  void execFileSync(process.execPath, [join(root, 'node_modules', tool), ...args], options);

if (existsSync(join(root, 'node_modules/typescript'))) {
  run('typescript/bin/tsc', '-p', '.');
  for (const file of readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.as.ts')) continue;
    const wasm = join('dist', 'wasm', `${basename(file, '.as.ts')}.wasm`);
    run(
      'assemblyscript/bin/asc.js',
      join('src', file),
      '-o',
      wasm,
      '-O3',
      '--noAssert',
      '--enable',
      'simd',
      '--runtime',
      'stub',
    );
  }
  if (existsSync(join(root, 'web'))) run('vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn');
} else {
  // A fresh clone, or a global install from git, which comes without devDependencies. `npm ci` runs this script again.
  execSync('npm ci --include=dev --global=false --prefix .', options);
}
