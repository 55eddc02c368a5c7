// Installs what is missing and compiles into dist/. Plain JavaScript, because it runs before any compiler is there.
import { execFileSync, execSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, unlinkSync } from 'node:fs';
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

async function compile() {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  run('typescript/bin/tsc', '-p', '.');
  compileKernels();
  await bundleCommand();
  run('vite/bin/vite.js', 'build', 'web', '--logLevel', 'warn');
}

/** @type {(folder: string, flags: string) => void} */
const install = (folder, flags) =>
  void execSync(`npm ci ${flags} --global=false --prefix .`, { ...options, cwd: folder });

/**
 * `npm install --global GIT_URL` prepares a temporary clone with a second npm, which inherits --global. That one
 * installs no devDependencies, and swaps the folder that the first is unpacking into for a link to the clone. So the
 * folder is put back, and the dependencies that were torn in the swap are unpacked again.
 */
async function compileForGlobalInstall() {
  const packages = execSync('npm root --global', { encoding: 'utf8' }).trim();
  const folder = join(packages, 'cvmcorpus');
  const setAside = readdirSync(packages).find((name) => name.startsWith('.cvmcorpus-'));
  if (setAside) {
    unlinkSync(folder);
    renameSync(join(packages, setAside), folder);
  }
  install(root, '--include=dev --ignore-scripts');
  await compile();
  if (!setAside) return;
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(join(root, file), join(folder, file));
  install(folder, '--omit=dev --ignore-scripts');
}

if (existsSync(join(root, 'node_modules/typescript'))) await compile();
else if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') await compileForGlobalInstall();
// In a fresh clone, `npm ci` ends by running this script again.
else install(root, '--include=dev');
