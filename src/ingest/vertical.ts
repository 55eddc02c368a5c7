import { decodeXML } from 'entities/decode';
import { UserError } from '../errors.ts';
import type { BatchEncoder, Source } from '../store/batch.ts';
import { AFTER_SPACE, MAX_SENTENCE_WORDS, markOf, NEW_SENTENCE, NO_SPACE } from '../store/cell.ts';
import { LANGUAGES, type Language, SECTIONS, type Section, type Word } from '../text/model.ts';
import { countLines } from './line-blocks.ts';
import { LineTable } from './line-table.ts';
import { attributesOf, isTag } from './vertical-layout.ts';

/** Where there is no `<s>`. */
const SENTENCE_TOKENS = 1000;
const UNSEEN = -1;

interface Tag {
  /** `s`, `/s`, `g`, or the empty string for an empty line. */
  name: string;
  language?: Language;
  section?: Section;
  /** The line, if it says more than the columns keep. */
  kept?: string;
}

/** Reads vertical text into one batch. Each distinct line is decoded once, and then costs a look-up of its bytes. */
export class VerticalReader {
  private readonly encoder: BatchEncoder;
  private readonly columns: string[];
  private readonly language: Language;

  /** For each line and language: its entry, `UNSEEN`, or -2 less its index in `tags`. */
  private readonly lines = new LineTable(LANGUAGES.length, UNSEEN);
  private readonly tags: Tag[] = [];

  constructor(encoder: BatchEncoder, columns: string[], language: Language) {
    this.encoder = encoder;
    this.columns = columns;
    this.language = language;
  }

  /**
   * Pushes the words of one document. Its source lists the tags that the columns can't give back, a line each: the
   * number of words before the tag, a tab, and the tag.
   */
  read(bytes: Buffer, label: string): Source | undefined {
    const { encoder, lines, tags } = this;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const first = encoder.length;
    const usual = LANGUAGES.indexOf(this.language);
    const kept: string[] = [];
    let language = usual;
    let edge = NEW_SENTENCE;
    let room = 0;
    let sentence: Tag | undefined;
    let opensParagraph = true;
    for (let from = 0; from < bytes.length; from = lines.end + 1) {
      const slot = lines.next(view, from) + language;
      if (lines.records[slot] === UNSEEN) lines.records[slot] = this.learn(bytes, from, lines.end, language, label);
      const meaning = lines.records[slot];
      if (meaning >= 0) {
        if (edge === NEW_SENTENCE || room === 0) {
          encoder.push(meaning, NEW_SENTENCE, markOf({ opensParagraph, section: sentence?.section }));
          opensParagraph = false;
          room = sentence ? MAX_SENTENCE_WORDS : SENTENCE_TOKENS;
        } else encoder.push(meaning, edge);
        edge = AFTER_SPACE;
        room--;
        continue;
      }
      const tag = tags[-2 - meaning];
      if (tag.kept) kept.push(`${encoder.length - first}\t${tag.kept}\n`);
      if (tag.name === 's' || tag.name === '/s') {
        sentence = tag.name === 's' ? tag : undefined;
        language = sentence?.language ? LANGUAGES.indexOf(sentence.language) : usual;
        edge = NEW_SENTENCE;
      } else if (tag.name === 'g') {
        if (edge !== NEW_SENTENCE) edge = NO_SPACE;
      } else if (!sentence && (tag.name === 'p' || tag.name === '/p' || tag.name === '')) {
        opensParagraph ||= tag.name === 'p';
        edge = NEW_SENTENCE;
      }
    }
    return kept.length > 0 ? { format: 'vertical-tags', text: kept.join('') } : undefined;
  }

  private learn(bytes: Buffer, from: number, to: number, language: number, label: string): number {
    let line = bytes.toString('utf8', from, to);
    if (to - from > line.length) line = line.normalize('NFC');
    if (line.trim() === '' || isTag(line)) return -1 - this.tags.push(readTag(line.trim(), from === 0));
    const word = readWord(line, this.columns);
    if (word.form === '') {
      const number = countLines(bytes.subarray(0, from)) + 1;
      throw new UserError(`${label}, line ${number}: the first column is empty. Write the word there.`);
    }
    return this.encoder.entry(word.form, word, LANGUAGES[language]);
  }
}

function readTag(line: string, isFirst: boolean): Tag {
  const name = /^<(\/?[^\s/>]+)/.exec(line)?.[1] ?? '';
  const { lang, section, ...others } = attributesOf(line);
  const language = LANGUAGES.find((known) => known === lang?.slice(0, 2).toLowerCase());
  const tag: Tag = { name, language, section: SECTIONS.find((known) => known === section) };
  const understood = name === 's' && !lang === !language && !section === !tag.section;
  const plain = /^(<\/?[spg] ?\/?>|<\/(text|doc)>)?$/.test(line) || (understood && Object.keys(others).length === 0);
  // A document's own tag becomes its metadata.
  if (!plain && !(isFirst && (name === 'text' || name === 'doc'))) tag.kept = line;
  return tag;
}

function readWord(line: string, columns: string[]): Omit<Word, 'head' | 'relation'> {
  const word: Omit<Word, 'head' | 'relation'> = { form: '', lemma: '', upos: '', features: '', extra: undefined };
  const cells = line.split('\t');
  for (let column = 0; column < cells.length; column++) {
    const name = columns[column] ?? `column${column + 1}`;
    const cell = cells[column].trim();
    const value = cell.includes('&') ? decodeXML(cell) : cell;
    if (name === 'word') word.form = value;
    else if (value === '' || value === '__UNDEF__' || (value === '_' && (name !== 'lemma' || word.form !== '_')))
      continue;
    else if (name === 'lemma' || name === 'upos' || name === 'features') word[name] = value;
    else word.extra = { ...word.extra, [name]: value };
  }
  return word;
}
