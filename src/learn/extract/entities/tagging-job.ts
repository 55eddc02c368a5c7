/** What a thread runs to tag documents. It reads them from the corpus itself, which costs less than sending them. */

import { workerData } from 'piscina';
import { type Batch, BatchEncoder } from '../../../store/batch.ts';
import type { StoredDocument } from '../../../store/document-tables.ts';
import { sentencesOf } from '../../../store/sentences.ts';
import { Store } from '../../../store/store.ts';
import type { CrfModel } from './model.ts';
import { Tagger } from './tagger.ts';
import { MODEL_FIELD, writeEntities } from './words.ts';

export interface TaggingSetting {
  db: string;
  model: CrfModel;
  label: string;
  isShipped: boolean;
}

const READER_MEGABYTES = 128;

const { db, model, label, isShipped } = workerData as TaggingSetting;
const tagger = new Tagger(model, { isShipped });

export default function tagDocuments(documents: StoredDocument[]): Batch {
  const store = new Store(db, { memory: READER_MEGABYTES });
  const encoder = new BatchEncoder();
  try {
    store.begin();
    for (const { id, name, hash, annotator } of documents) {
      for (const sentence of sentencesOf(store, id)) {
        writeEntities(sentence, sentence.language === 'pt' ? tagger.tag(sentence.tokens.map(({ text }) => text)) : []);
        encoder.addSentence(sentence);
      }
      encoder.endDocument({ name, hash, annotator, metadata: { [MODEL_FIELD]: label } });
    }
  } finally {
    store.close();
  }
  return encoder.finish();
}
