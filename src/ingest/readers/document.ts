import type { DocumentFormat } from '../formats.ts';
import { decodeText } from '../text-file.ts';

export interface DocumentText {
  format: 'text' | 'markdown';
  /** An empty line parts paragraphs, and a single line break may be a wrap. */
  text: string;
}

type Reader = (bytes: Buffer, label: string, note: (message: string) => void) => Promise<string>;

/** Each reader is loaded when a file of its format turns up. */
const READERS: Record<DocumentFormat, Reader> = {
  text: async (bytes) => decodeText(bytes),
  markdown: async (bytes) => decodeText(bytes),
  html: async (bytes, label) => (await import('./html.ts')).readHtml(bytes, label),
  pdf: async (bytes, label, note) => (await import('../pdf/read.ts')).readPdf(bytes, label, note),
  word: async (bytes, label) => (await import('./word.ts')).readWord(bytes, label),
  pptx: async (bytes, label) => (await import('./pptx.ts')).readSlides(bytes, label),
  xlsx: async (bytes, label) => {
    const sheets = await (await import('./xlsx.ts')).readWorkbook(bytes, label);
    return sheets.flatMap((rows) => rows.map(({ cells }) => cells.filter(Boolean).join('\t'))).join('\n\n');
  },
};

/** The text of a file that is one document. `note` hears of what a user should check. */
export async function readDocument(
  format: DocumentFormat,
  bytes: Buffer,
  label: string,
  note: (message: string) => void,
): Promise<DocumentText> {
  return { format: format === 'markdown' ? format : 'text', text: await READERS[format](bytes, label, note) };
}
