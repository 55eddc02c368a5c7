// Installs what is missing and compiles into dist/. Plain JavaScript, because it runs before any compiler is there.
import { execFileSync, execSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleOcr } from './bundle-ocr.mjs';
import { digestRules } from './digest-rules.mjs';
import { listCommands } from './list-commands.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
// The `npm ci` of a first start runs this script again, and passes this on.
if (process.env.npm_lifecycle_event === 'prestart') process.env.CVMCORPUS_STARTING = '1';
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** @type {(tool: string, args: string[], output?: 'pipe') => string} */
const run = (tool, args, output) =>
  execFileSync(process.execPath, [join(root, 'node_modules', tool), ...args], {
    cwd: root,
    stdio: ['ignore', output ?? 2, 2],
    encoding: 'utf8',
  });

const sources = () =>
  readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).map((file) => join('src', file));

function compileKernels() {
  for (const file of sources().filter((file) => file.endsWith('.as.ts'))) {
    const wasm = join('dist', 'wasm', `${basename(file, '.as.ts')}.wasm`);
    run('assemblyscript/bin/asc.js', [
      file,
      '-o',
      wasm,
      ...'-O3 --noAssert --enable simd,relaxed-simd --runtime stub'.split(' '),
    ]);
  }
}

/**
 * Bundles the library, the command and the scripts that threads start from, with zod, which is a hundred modules,
 * and jschardet, a devDependency whose package holds it five times over.
 * What they share stays directly in dist/, where `packagePath` expects to be. Returns the files written.
 */
async function bundle() {
  const { build } = await import('rolldown');
  const threads = sources()
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => [...readFileSync(join(root, file), 'utf8').matchAll(/packagePath\('dist\/(.+?)\.js'\)/g)]);
  const entries = ['index', 'cli/main', ...threads.map(([, name]) => name)];
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter(
    (name) => name !== 'zod',
  );
  const { output } = await build({
    cwd: root,
    input: Object.fromEntries(entries.map((name) => [name, `src/${name}.ts`])),
    external: (id) => packages.some((name) => id === name || id.startsWith(`${name}/`)),
    platform: 'node',
    // V8 loads a module's constant anew at each use, which costs the hot loops a sixth of their time.
    optimization: { inlineConst: { mode: 'all' } },
    output: { dir: 'dist', format: 'esm', chunkFileNames: 'chunk-[name]-[hash].js', comments: false },
  });
  return output.map(({ fileName }) => `dist/${fileName}`);
}

/** The declarations that the library's own lead to. */
const publicTypes = () =>
  run('typescript/bin/tsc', '--ignoreConfig --listFilesOnly --module nodenext dist/index.d.ts'.split(' '), 'pipe')
    .trim()
    .split(/\r?\n/);

/**
 * dist/ also holds each module by itself, for tests that run one in a process. Those stay out of the package.
 *
 * @param {string[]} files
 */
function shipOnly(files) {
  const dist = join(root, 'dist');
  const inside = files.map((file) => relative(dist, resolve(root, file))).filter((file) => !file.startsWith('..'));
  const kept = inside.map((file) => `!/${file.replaceAll(sep, '/')}`);
  writeFileSync(join(dist, '.npmignore'), ['*.js', '*.d.ts', '!/web/**', ...kept, ''].join('\n'));
}

/** The few files that are used of large packages, which a user then need not install. */
const ASSETS = {
  'fonts/Inter-Regular.ttf': '@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf',
  'fonts/Inter-SemiBold.ttf': '@expo-google-fonts/inter/600SemiBold/Inter_600SemiBold.ttf',
  'fonts/OFL.txt': '@expo-google-fonts/inter/LICENSE_FONT',
};

/** @type {(en: string, pt: string) => void} */
const say = (en, pt) => {
  if (process.env.CVMCORPUS_STARTING)
    console.error(/^pt/i.test(Intl.DateTimeFormat().resolvedOptions().locale) ? pt : en);
};

async function compile() {
  say('Compiling cvmcorpus…', 'Compilando o cvmcorpus…');
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  listCommands();
  run('typescript/bin/tsc', ['-p', '.']);
  compileKernels();
  digestRules(root);
  for (const [to, from] of Object.entries(ASSETS)) cpSync(join(root, 'node_modules', from), join(root, 'dist', to));
  await bundleOcr(root);
  shipOnly([...(await bundle()), ...publicTypes()]);
  say('Building the page…', 'Preparando a página…');
  run('vite/bin/vite.js', ['build', 'web', '--logLevel', 'warn']);
  // Vite lists the licences of scripts only.
  const licence = readFileSync(join(root, 'node_modules/@fontsource-variable/inter/LICENSE'), 'utf8');
  appendFileSync(join(root, 'dist/web/licenses.md'), `\n## Inter (OFL-1.1)\n\n${licence}`);
}

/**
 * What was meant for a global install is an error in a project's, and package.json has its own `allowScripts`. npm
 * prepares a git URL with `--include=dev`, which would win over our `--omit=dev`.
 */
const env = { ...process.env, npm_config_allow_scripts: undefined, npm_config_include: undefined };

/** @type {(folder: string, flags: string) => void} */
const install = (folder, flags) =>
  void execSync(`npm ci ${flags} --global=false --prefix .`, { cwd: folder, env, stdio: ['ignore', 2, 2] });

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
else {
  say(
    'First start: downloading the packages, then compiling. This takes a few minutes, once.',
    'Primeira execução: baixando os pacotes, e depois compilando. Leva alguns minutos, uma só vez.',
  );
  // In a fresh clone, `npm ci` ends by running this script again.
  install(root, '--include=dev');
}
