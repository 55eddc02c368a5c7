/** What CVM sent. Its Content-Type is always HTML and its failures have status 200, so only the bytes can tell. */

const ERROR_PAGE = /<title>\s*ENET Download de Documento|is unavailable/i;
/** The error page has 4.3 KB. A filing in HTML that is larger than this may well hold the same words. */
const ERROR_PAGE_BYTES = 16_384;
/** A zip's last record may have a comment of up to 64 KB after it. */
const TAIL_BYTES = 66_000;

/** The ending that lets a user open the file. `build` looks at the bytes again. */
export function endingOf(bytes: Buffer): string {
  const start = bytes.toString('latin1', 0, 1024);
  if (start.startsWith('PK\x03\x04')) return bytes.includes('word/document.xml') ? 'docx' : 'zip';
  if (start.includes('%PDF-')) return 'pdf';
  if (start.startsWith('\xd0\xcf\x11\xe0')) return 'doc';
  return /<(!doctype|html|head|body)\b/i.test(start) ? 'html' : 'bin';
}

/** Why the bytes are not a whole document, if they are not. */
export function payloadFault(bytes: Buffer): string | undefined {
  if (bytes.length === 0) return 'the server sent an empty file';
  const ending = endingOf(bytes);
  const endMark = { pdf: '%%EOF', zip: 'PK\x05\x06', docx: 'PK\x05\x06' }[ending];
  // A linearized PDF has an end mark near its start too, but it also says how long it is.
  const length = Number(/\/Linearized[^>]*?\/L (\d+)/.exec(bytes.toString('latin1', 0, 1024))?.[1] ?? 0);
  if (endMark)
    return bytes.length >= length && bytes.subarray(-TAIL_BYTES).includes(endMark)
      ? undefined
      : 'the file came cut short';
  const isErrorPage = ending !== 'doc' && bytes.length < ERROR_PAGE_BYTES && ERROR_PAGE.test(bytes.toString('latin1'));
  return isErrorPage ? 'the server sent its error page' : undefined;
}
