/** Finds the sentences that events/*.tsv label. The files hold digests, since the filings are not ours to copy. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readIndex } from '../../src/ingest/cvm/filing-index.ts';
import { readDocument } from '../../src/ingest/readers/document.ts';
import { type Answered, answersOf, type Question } from '../../src/learn/extract/events/answers.ts';
import { type Sentence, textOf } from '../../src/text/model.ts';
import { segment } from '../../src/text/segment.ts';

export interface Labelled extends Answered {
  source: string;
  type: string;
  question: Question;
  text: string;
}

const digestOf = (sentence: Sentence): string =>
  createHash('sha256')
    .update(
      textOf(sentence)
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]/gu, ''),
    )
    .digest('hex')
    .slice(0, 10);

async function sentencesOfFile(path: string): Promise<Sentence[]> {
  const { format, text } = await readDocument(
    path.endsWith('.pdf') ? 'pdf' : 'markdown',
    await readFile(path),
    path,
    () => {},
  );
  return segment(text, { markdown: format === 'markdown' });
}

/** Each question of a part with the rules' answers. `lost` counts sentences that the segmenter now cuts otherwise. */
export async function answerPart(data: string, part: 'dev' | 'test'): Promise<{ questions: Labelled[]; lost: number }> {
  const zip = join(data, 'ipe/ipe_cia_aberta_2025.zip');
  const { filings } = await readIndex(await readFile(zip), zip);
  const subjects = new Map<string, string[]>();
  for (const { row } of filings) {
    const source = `ipe/${row.Protocolo_Entrega}`;
    subjects.set(source, [...(subjects.get(source) ?? []), ...row.Assunto.split('||')]);
  }
  const table = await readFile(new URL(`events/${part}.tsv`, import.meta.url), 'utf8');
  const read = new Map<string, Sentence[]>();
  const questions: Labelled[] = [];
  let lost = 0;
  for (const line of table.split('\n').slice(1, -1)) {
    const [source, digest, type, acquirer, acquired, shares] = line.split('\t');
    const sentences =
      read.get(source) ??
      subjects.get(source)?.flatMap((subject) => segment(subject, { language: 'pt' })) ??
      (await sentencesOfFile(join(data, source)));
    read.set(source, sentences);
    const sentence = sentences.find((one) => digestOf(one) === digest);
    if (!sentence) {
      lost++;
      continue;
    }
    const answers = answersOf(sentence);
    const asked = Object.entries(type === 'merger' ? { acquirer, acquired } : { shares }) as [Question, string][];
    for (const [question, labels] of asked) {
      const expected = labels.split('|').filter(Boolean);
      questions.push({ source, type, question, text: textOf(sentence), expected, predicted: answers[question] });
    }
  }
  return { questions, lost };
}
