import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inspectPython, pythonPath } from '../../../src/python/environment.ts';
import { readTreebank } from '../../../training/data.ts';

const NETWORK = `--no_pretrain --no_char --num_layers 1 --hidden_dim 48 --deep_biaff_hidden_dim 32 --word_cutoff 2
  --dropout 0.1 --word_dropout 0.1 --max_steps 200 --eval_interval 200 --lang pt --optim adam --lr 0.01`;

const TRAINERS = {
  pos: `tagger ${NETWORK} --composite_deep_biaff_hidden_dim 16 --batch_size 24`,
  depparse: `parser ${NETWORK} --no_second_optim --no_checkpoint --batch_size 500`,
  lemma: 'lemmatizer --dict_only',
};

/** Like Stanza's own index, it lists a tokenizer and a contraction splitter. Neither has a file, so neither may be loaded. */
function index() {
  const processors = ['tokenize', 'mwt', ...Object.keys(TRAINERS)];
  const models = Object.fromEntries(processors.map((name) => [name, { tiny: {} }]));
  return { pt: { ...models, packages: { default: Object.fromEntries(processors.map((name) => [name, 'tiny'])) } } };
}

/** A folder of very small Portuguese models, made once by Stanza's own trainer from a part of Bosque. */
export async function tinyStanzaModels(): Promise<string> {
  const { packages } = await inspectPython(['stanza']);
  const folder = join(tmpdir(), `cvmcorpus-tiny-stanza-${packages.stanza}`);
  if (existsSync(folder)) return folder;
  const draft = mkdtempSync(`${folder}-`);
  const sentences = readTreebank('bosque', 'train').map(({ lines }) => `${lines.join('\n')}\n\n`);
  writeFileSync(join(draft, 'train.conllu'), sentences.slice(0, 2000).join(''));
  writeFileSync(join(draft, 'dev.conllu'), sentences.slice(2000, 2020).join(''));
  const common = '--shorthand pt_bosque --train_file train.conllu --eval_file dev.conllu --save_name tiny.pt';
  for (const [processor, trainer] of Object.entries(TRAINERS)) {
    const args = `-m stanza.models.${trainer} ${common} --save_dir pt/${processor}`.split(/\s+/);
    await promisify(execFile)(pythonPath(), args, { cwd: draft, env: { ...process.env, OMP_NUM_THREADS: '1' } });
  }
  writeFileSync(join(draft, 'resources.json'), JSON.stringify(index()));
  // Another test file may have finished the same work in the meantime.
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
  return folder;
}
