import { copyFileSync, readdirSync } from 'node:fs';
import Database from 'better-sqlite3';
import { build } from '../../src/index.ts';
import { packagePath } from '../../src/package.ts';
import { sentencesOf } from '../../src/store/segments/sentences.ts';
import { reading } from '../../src/store/store.ts';
import { edit } from './random-corpus.ts';

/** Half of the sample, annotated, as `writeCorpus` takes it. */
export async function sampleDocuments(db) {
  const texts = packagePath('corpus/sample/texts');
  const paths = readdirSync(texts).flatMap((name, i) => (i % 2 === 0 ? `${texts}/${name}` : []));
  await build({ paths, db, metadata: packagePath('corpus/sample/metadata.csv'), threads: 1 });
  return reading(db, (store) =>
    store.documents.all().map(({ id, name }) => ({
      name,
      metadata: store.documents.metadata(id),
      sentences: [...sentencesOf(store, id)],
    })),
  );
}

export function editedCopy(db, copy, work = () => {}, options = {}) {
  copyFileSync(db, copy);
  edit(copy, work, { segmentWords: 3000, ...options });
  return copy;
}

export function query(db, sql) {
  const open = new Database(db);
  const statement = open.prepare(sql);
  const rows = statement.reader ? statement.all() : statement.run();
  open.close();
  return rows;
}
