// Installs what is missing and compiles into dist/. Plain JavaScript, because it runs before any compiler is there.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
/** @type {import('node:child_process').ExecSyncOptions} */
const options = { cwd: root, stdio: ['ignore', 2, 2] };

/** @type {(tool: string, ...args: string[]) => void} */
const run = (tool, ...args) =>
  void execFileSync(process.execPath, [join(root, 'node_modules', tool), ...args], options);

function compileKernels() {
  for (const file of readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })) {
    if (!file.endsWith('.as.ts')) continue;
    const wasm = join('dist', 'wasm', `${basename(file, '.as.ts')}.wasm`);
    run(
      'assemblyscript/bin/asc.js',
      join('src', file),
      '-o',
      wasm,
      ...'-O3 --noAssert --enable simd --runtime stub'.split(' '),
    );
  }
}

/** Puts the command line and zod, which is a hundred modules, into a few files. They stay directly in dist/, where `packagePath` expects to be. */
async function bundleCommand() {
  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  await build({
    absWorkingDir: root,
    entryPoints: { 'cli/main': 'src/cli/main.ts' },
    outdir: 'dist',
    chunkNames: 'cli-[hash]',
    external: Object.keys(dependencies).filter((name) => name !== 'zod'),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
  });
}

if (existsSync(join(root, 'node_modules/typescript'))) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  run('typescript/bin/tsc', '-p', '.');
  compileKernels();
  await bundleCommand();
  run('vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn');
} else {
  // A fresh clone, or a global install from git, which comes without devDependencies. `npm ci` runs this script again.
  execSync('npm ci --include=dev --global=false --prefix .', options);
}
