/** PDFium's C interface (fpdfview.h, fpdf_text.h). Its wrapper gives no positions, and leaves pages open. */
import { PDFiumModule } from '@hyzyla/pdfium';
import { UserError } from '../../../messages/errors.ts';
import { messages } from '../../../messages/messages.ts';
import { type FormModule, PdfForm } from './pdfium-form.ts';
import type { Box } from './span.ts';

type Module = FormModule & {
  _FPDF_InitLibrary(): void;
  _FPDF_GetPageBoundingBox(page: number, rect: number): number;
  _FPDFPath_CountSegments(path: number): number;
  _FPDFText_GetTextObject(text: number, index: number): number;
  _FPDFText_GetFillColor(text: number, index: number, r: number, g: number, b: number, alpha: number): number;
  _FPDFText_GetCharAngle(text: number, index: number): number;
  _FPDFText_GetFontSize(text: number, index: number): number;
  _FPDFText_GetMatrix(text: number, index: number, matrix: number): number;
  /** What is called for each character skips the wrapper, whose checks cost more than the call. */
  wasmExports: {
    FPDFText_GetUnicode(text: number, index: number): number;
    FPDFText_IsGenerated(text: number, index: number): number;
    FPDFText_GetLooseCharBox(text: number, index: number, rect: number): number;
  };
};

/** A character that is no white space. Its box is turned to its own direction, which is 0 to 3 quarter turns clockwise. */
export interface Glyph extends Box {
  code: number;
  direction: number;
  /** Of its type, in points. */
  size: number;
  /** The space before it, which PDFium may have inferred from a gap. */
  space: 'none' | 'inferred' | 'drawn';
  /** Where the gap misleads: what stands between it and the character before. */
  joint: '' | ' ' | undefined;
  /** Whether it starts a run of transparent text, whose widths can't be trusted. */
  isUnseen: boolean;
}

/** A filled field of a form. */
export interface Field extends Box {
  value: string;
}

export interface Bitmap {
  width: number;
  height: number;
  /** A byte of grey for each pixel. */
  pixels: Uint8Array;
  /** Pixels for each point. */
  scale: number;
}

export interface PdfPage {
  box(direction: number): Box;
  /** Slanted watermarks are left out. */
  glyphs(): Glyph[];
  fields(direction: number): Field[];
  /** Whether it draws anything that OCR might read: a picture, or more lines than a rule or a box has. */
  hasGraphics(): boolean;
  render(dpi: number, quarterTurns: number): Bitmap;
}

const PASSWORD_ERRORS = [4, 5];
const SCRATCH_BYTES = 24;
const TEXT_OBJECT = 1;
const PATH_OBJECT = 2;
/** Letters that are drawn as outlines take ten segments or more each. */
const MIN_OUTLINE_SEGMENTS = 200;
const SAMPLED_CHARACTERS = 16;
const GREY = 1;
const WHITE = 0xffffffff;
const MAX_PIXELS = 16e6;
/** Italics made by slanting upright letters lean by up to 20 degrees. */
const MAX_SLANT = 0.3;
/** WebAssembly memory never shrinks, so an instance that grew past this is not used again. */
const MAX_KEPT_BYTES = 2 ** 28;

let idle: Module | undefined;

export class PdfFile {
  readonly pages: number;
  private readonly pdfium: Module;
  private readonly memory: number;
  private readonly document: number;
  private readonly label: string;
  private readonly form: PdfForm;
  private floats = new Float32Array(0);

  private constructor(pdfium: Module, bytes: Uint8Array, label: string) {
    this.pdfium = pdfium;
    this.label = label;
    // Room for one rectangle or matrix, and then the file.
    this.memory = pdfium.wasmExports.malloc(SCRATCH_BYTES + bytes.length);
    pdfium.HEAPU8.set(bytes, this.memory + SCRATCH_BYTES);
    this.document = pdfium._FPDF_LoadMemDocument(this.memory + SCRATCH_BYTES, bytes.length, 0);
    if (!this.document) {
      const isLocked = PASSWORD_ERRORS.includes(pdfium._FPDF_GetLastError());
      throw new UserError((isLocked ? messages.pdfEncrypted : messages.pdfDamaged)({ file: label }));
    }
    this.form = new PdfForm(pdfium, this.document);
    this.pages = pdfium._FPDF_GetPageCount(this.document);
  }

  static async open(bytes: Uint8Array, label: string): Promise<PdfFile> {
    const reused = idle;
    idle = undefined;
    const pdfium = reused ?? ((await PDFiumModule({})) as Module);
    if (!reused) pdfium._FPDF_InitLibrary();
    return new PdfFile(pdfium, bytes, label);
  }

  /** After a fault, don't call it: the instance may be unsound, and is then left to the garbage collector. */
  close(): void {
    this.form.close();
    this.pdfium._FPDF_CloseDocument(this.document);
    this.pdfium.wasmExports.free(this.memory);
    if (this.pdfium.HEAPU8.length < MAX_KEPT_BYTES) idle = this.pdfium;
  }

  async withPage<T>(index: number, work: (page: PdfPage) => Promise<T>): Promise<T> {
    const { pdfium } = this;
    const page = pdfium._FPDF_LoadPage(this.document, index);
    if (!page) throw new UserError(messages.pdfPageDamaged({ file: this.label, page: index + 1 }));
    const result = await work({
      box: (direction) => {
        pdfium._FPDF_GetPageBoundingBox(page, this.memory);
        return this.rectangle(direction);
      },
      glyphs: () => this.glyphs(page),
      fields: (direction) => {
        const fields: Field[] = [];
        this.form.eachValue(page, this.memory, (value) => fields.push({ ...this.rectangle(direction), value }));
        return fields;
      },
      hasGraphics: () => {
        let segments = 0;
        for (let i = pdfium._FPDFPage_CountObjects(page) - 1; i >= 0; i--) {
          const object = pdfium._FPDFPage_GetObject(page, i);
          const type = pdfium._FPDFPageObj_GetType(object);
          if (type === PATH_OBJECT) segments += pdfium._FPDFPath_CountSegments(object);
          else if (type !== TEXT_OBJECT) return true;
        }
        return segments >= MIN_OUTLINE_SEGMENTS;
      },
      render: (dpi, quarterTurns) => this.render(page, dpi, quarterTurns),
    });
    pdfium._FPDF_ClosePage(page);
    return result;
  }

  private glyphs(page: number): Glyph[] {
    const { pdfium } = this;
    const { FPDFText_GetUnicode, FPDFText_IsGenerated, FPDFText_GetLooseCharBox } = pdfium.wasmExports;
    const text = pdfium._FPDFText_LoadPage(page);
    const count = pdfium._FPDFText_CountChars(text);
    const joints = this.unseenJoints(page, text, count);
    const glyphs: Glyph[] = [];
    let space: Glyph['space'] = 'none';
    let [height, size] = [0, 0];
    let last: Glyph | undefined;
    for (let index = 0; index < count; index++) {
      const code = FPDFText_GetUnicode(text, index);
      if (isSpace(code)) {
        if (code !== 13 && code !== 10 && space !== 'drawn')
          space = FPDFText_IsGenerated(text, index) === 1 ? 'inferred' : 'drawn';
        continue;
      }
      FPDFText_GetLooseCharBox(text, index, this.memory);
      let box = this.rectangle(0);
      let direction = 0;
      // A character that is level with an upright one is upright too, which saves a call for most.
      if (!(last?.direction === 0 && box.top === last.top && box.bottom === last.bottom)) {
        const turns = pdfium._FPDFText_GetCharAngle(text, index) / (Math.PI / 2);
        if (Math.abs(turns - Math.round(turns)) > MAX_SLANT) continue;
        direction = Math.round(turns) & 3;
        box = this.rectangle(direction);
      }
      const { left, right, top, bottom } = box;
      if (Math.abs(bottom - top - height) > 0.01) {
        height = bottom - top;
        size = this.typeSize(text, index, height);
      }
      const joint = joints?.get(index);
      last = { code, direction, left, right, top, bottom, size, space, joint, isUnseen: joint !== undefined };
      glyphs.push(last);
      space = 'none';
    }
    pdfium._FPDFText_ClosePage(text);
    return glyphs;
  }

  /** A box's height depends on the font too. A font that draws its own pictures (Type 3) has a size in units of its own. */
  private typeSize(text: number, index: number, height: number): number {
    const nominal = this.pdfium._FPDFText_GetFontSize(text, index);
    this.pdfium._FPDFText_GetMatrix(text, index, this.memory);
    const matrix = this.scratch();
    const size = Math.abs(nominal) * Math.hypot(matrix[2], matrix[3]);
    return size > 0.3 * height && size < 1.5 * height ? size : 0;
  }

  /**
   * Word draws a font that it may not embed as pictures, under transparent text in another font, whose widths leave gaps
   * inside words. There a space is a run of its own, which PDFium drops. This gives what stands before each other run.
   */
  private unseenJoints(page: number, text: number, count: number): Map<number, '' | ' '> | undefined {
    const { pdfium, memory } = this;
    const isUnseen = (index: number): boolean =>
      pdfium._FPDFText_GetFillColor(text, index, memory, memory, memory, memory + 4) === 1 &&
      pdfium.HEAPU8[memory + 4] === 0;
    const samples = Array.from({ length: SAMPLED_CHARACTERS }, (_, i) => Math.floor((i * count) / SAMPLED_CHARACTERS));
    if (!samples.some(isUnseen)) return undefined;
    const runs = new Map<number, number>();
    for (let i = 0, objects = pdfium._FPDFPage_CountObjects(page); i < objects; i++) {
      const object = pdfium._FPDFPage_GetObject(page, i);
      if (pdfium._FPDFPageObj_GetType(object) === TEXT_OBJECT) runs.set(object, runs.size);
    }
    const joints = new Map<number, '' | ' '>();
    let spaces = 0;
    for (let index = 0, before = Number.NaN, isSpaced = false; index < count; index++) {
      if (pdfium.wasmExports.FPDFText_IsGenerated(text, index) === 1) continue;
      const run = (isUnseen(index) ? runs.get(pdfium._FPDFText_GetTextObject(text, index)) : undefined) ?? Number.NaN;
      const isBlank = isSpace(pdfium.wasmExports.FPDFText_GetUnicode(text, index));
      if (isBlank && run >= 0) spaces++;
      if (!isBlank && run > before) joints.set(index, run === before + 1 && !isSpaced ? '' : ' ');
      if (!isBlank) before = run;
      isSpaced = isBlank;
    }
    // The text that OCR programs hide under a scan may have a run for each word, and no spaces at all.
    return spaces > joints.size ? joints : undefined;
  }

  /** Reads the FS_RECTF that PDFium last wrote: left, top, right and bottom, with y going up. */
  private rectangle(direction: number): Box {
    const floats = this.scratch();
    const sideways = direction & 1;
    const along = direction === 0 || direction === 3 ? 1 : -1;
    const down = direction < 2 ? -1 : 1;
    return {
      left: Math.min(along * floats[sideways], along * floats[sideways + 2]),
      right: Math.max(along * floats[sideways], along * floats[sideways + 2]),
      top: Math.min(down * floats[1 - sideways], down * floats[3 - sideways]),
      bottom: Math.max(down * floats[1 - sideways], down * floats[3 - sideways]),
    };
  }

  private scratch(): Float32Array {
    // Growing the memory empties its old views.
    if (this.floats.length === 0)
      this.floats = new Float32Array(this.pdfium.HEAPU8.buffer as ArrayBuffer, this.memory, SCRATCH_BYTES / 4);
    return this.floats;
  }

  private render(page: number, dpi: number, quarterTurns: number): Bitmap {
    const { pdfium } = this;
    const sides = [pdfium._FPDF_GetPageWidth(page), pdfium._FPDF_GetPageHeight(page)];
    const scale = Math.min(dpi / 72, Math.sqrt(MAX_PIXELS / (sides[0] * sides[1])));
    const [width, height] = (quarterTurns & 1 ? sides.reverse() : sides).map((side) => Math.ceil(side * scale));
    const memory = pdfium.wasmExports.malloc(width * height);
    const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, GREY, memory, width);
    pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium._FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, quarterTurns, 0);
    const pixels = pdfium.HEAPU8.slice(memory, memory + width * height);
    pdfium._FPDFBitmap_Destroy(bitmap);
    pdfium.wasmExports.free(memory);
    return { width, height, pixels, scale };
  }
}

const isSpace = (code: number): boolean => code === 32 || code === 13 || code === 10 || code === 9 || code === 0xa0;
