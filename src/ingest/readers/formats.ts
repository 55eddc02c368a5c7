import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Member } from '../../io/archive.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';

/** A file of one of these formats is one document. So is a `row` of a table, which is text that is known to be UTF-8. */
export const DOCUMENT_FORMATS = [
  'text',
  'row',
  'markdown',
  'html',
  'xml',
  'pdf',
  'docx',
  'doc',
  'rtf',
  'opendocument',
  'workbook',
  'pptx',
] as const;
export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];
export type Format = DocumentFormat | 'conllu' | 'vertical' | 'csv' | 'jsonl' | 'zip';

/** How much of a file's start tells its format. */
export const HEAD_BYTES = 2 ** 16;

/** The elements that a piece of HTML starts with. Any other root is XML's. */
const HTML_ROOT =
  /^(?:html|head|body|title|meta|link|style|script|p|div|span|font|center|pre|h[1-6]|ul|ol|dl|table|a|b|i|u|em|strong|br|hr|img|form|blockquote|section|article|main|header|nav|figure)$/i;

/** By the content type of an Office file's main part, or by OpenDocument's `mimetype`. */
const OFFICE_TYPES: [RegExp, DocumentFormat][] = [
  [/(?:wordprocessingml|ms-word)\.[\w.]+\.main\+xml/, 'docx'],
  [/(?:spreadsheetml|ms-excel)\.[\w.]+\.main\+xml|opendocument\.spreadsheet/, 'workbook'],
  [/(?:presentationml|ms-powerpoint)\.[\w.]+\.main\+xml/, 'pptx'],
  [/opendocument\.(?:text|presentation|graphics)/, 'opendocument'],
];
const OFFICE_FOLDERS: [string, DocumentFormat][] = [
  ['word/', 'docx'],
  ['xl/', 'workbook'],
  ['ppt/', 'pptx'],
];
const MAX_TYPES_BYTES = 2 ** 24;

/**
 * The format of a file that starts with `head`. The bytes decide; the name only tells the kinds of plain text apart.
 * Office files of today are `zip` here, and `officeFormat` tells them by their members.
 */
export async function formatOf(head: Buffer, name: string, label: string): Promise<Format> {
  const start = head.toString('latin1', 0, 1024);
  if (start.startsWith('PK\x03\x04') || start.startsWith('PK\x05\x06')) return 'zip';
  if (/^%PDF-|%PDF-\d\.\d *[\r\n]/.test(start)) return 'pdf';
  if (start.startsWith('\xd0\xcf\x11\xe0')) return 'doc';
  if (/^(?:\xef\xbb\xbf)?\s*\{\\rtf/.test(start)) return 'rtf';
  // All that tells a format is ASCII, so the accents may be misread here.
  const text = legacyHookDecode(head).replace(/\r\n?/g, '\n');
  const controls = text.replace(/[ -~\xa0-ÿ\n]+/g, '').match(/[^\P{Cc}\t\n\f]|[\p{Co}\p{Cn}]/gu)?.length ?? 0;
  // A few stray ones are allowed, but in a very short file those would be all of it.
  const binary = controls > Math.min(8 + text.length / 25, 1 + text.length / 8);
  if (binary || text.startsWith('%!') || start.startsWith('ustar', 257)) {
    const { fileTypeFromBuffer } = await import('file-type');
    const type = await fileTypeFromBuffer(head).catch(() => undefined);
    throw new UserError(
      type
        ? messages.formatNotRead({ file: label, format: type.ext.toUpperCase() })
        : messages.formatNotKnown({ file: label }),
    );
  }
  return textFormat(text, name.toLowerCase().replace(/^.*\.|.*/s, ''));
}

function textFormat(text: string, extension: string): Format {
  const lines = text.split('\n', 400).filter((line) => line.trim() !== '');
  const content = lines.find((line) => !line.startsWith('#')) ?? '';

  if (/^1(-\d+)?(\t[^\t]*){6}\t[^\t\d][^\t]*(\t[^\t]*){2}$/.test(content) && extension !== 'tsv') return 'conllu';
  if (extension === 'conllu' || /^# ?(sent_id|newdoc)\b/.test(lines[0] ?? '')) return 'conllu';
  if (extension === 'vrt' || extension === 'vert') return 'vertical';
  // Markup around running text has lines of several words, or words and tags on one line.
  const isProse = (line: string): boolean =>
    !line.includes('\t') && (line.startsWith('<') ? line.includes('</', 1) : line.split(' ', 3).length > 2);
  if (lines.some((line) => /^<(s|text|doc)( [^\t]*)?>$/.test(line)) && !lines.some(isProse)) return 'vertical';
  const isMarkdown = extension === 'md' || extension === 'markdown';
  const opening = text.slice(0, 4096).replace(/<!--.*?-->/gs, '');
  const root = /<(?:!doctype\s+)?(?:\w+:)?([\p{L}_][^\s/>[]*)/iu.exec(opening)?.[1] ?? '';
  if (/^\s*</.test(opening) && /^html$/i.test(root)) return 'html';
  if (/^\s*<(head|body)\b/i.test(opening) && extension !== 'xml') return 'html';
  if (/^x?html?$/.test(extension) && !/^\s*<\?xml/.test(opening)) return 'html';
  if (/^\s*<(\?xml|!doctype)\b/i.test(opening)) return 'xml';
  if (!isMarkdown && /^\s*<[\p{L}_][^<]*>/u.test(opening) && /<\/[\p{L}_][^\s<>]*>|<br/iu.test(text)) {
    return HTML_ROOT.test(root) && extension !== 'xml' ? 'html' : 'xml';
  }
  if (extension === 'jsonl' || extension === 'ndjson' || /^\s*(\[\s*)?\{\s*"/.test(opening)) return 'jsonl';
  if (extension === 'csv' || extension === 'tsv') return 'csv';
  return isMarkdown ? 'markdown' : 'text';
}

/** The format of a zip file with these members, if it is a document and not an archive. */
export async function officeFormat(members: Member[], label: string): Promise<DocumentFormat | undefined> {
  const types = members.find(({ name }) => /^\/?\[content_types\]\.xml$/i.test(name) || name === 'mimetype');
  if (!types || types.encrypted || types.size > MAX_TYPES_BYTES) return undefined;
  const text = legacyHookDecode(await types.read());
  const format = OFFICE_TYPES.find(([pattern]) => pattern.test(text))?.[1];
  if (format) return format;
  const has = (start: string): boolean => members.some(({ name }) => name.startsWith(start));
  const other = has('xl/workbook.bin')
    ? 'XLSB'
    : types.name === 'mimetype' && (/epub/.test(text) ? 'EPUB' : text.slice(0, 80));
  if (other) throw new UserError(messages.formatNotRead({ file: label, format: other }));
  return OFFICE_FOLDERS.find(([folder]) => has(folder))?.[1];
}
