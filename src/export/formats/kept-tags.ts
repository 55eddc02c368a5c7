interface KeptTag {
  /** The words of the document before it. */
  offset: number;
  name: string;
  line: string;
}

/**
 * The tags that came with vertical input and that the columns can't give back, such as `<s id="7">` and `<name>`.
 * Ask for them in the order of the words.
 */
export class KeptTags {
  private readonly tags: KeptTag[];
  private readonly open: string[] = [];
  private next = 0;

  /** Of a document that is not `whole` only `<s>` and `<p>` are given, since other spans could have lost an end. */
  constructor(source: string, whole: boolean) {
    this.tags = Array.from(source.matchAll(/^(\d+)\t(<(\/?[A-Za-z_][^\s/>]*).*)$/gm), ([, offset, line, name]) => ({
      offset: Number(offset),
      name,
      line,
    })).filter(({ name }) => whole || name === 's' || name === 'p');
  }

  /** At a sentence's first word: its own `<p>` and `<s>` tags if it had any, and the lines of the other tags there. */
  opening(offset: number): { p?: string; s?: string; others: string } {
    const tags = this.take((tag) => tag.offset <= offset).filter((tag) => tag.offset === offset);
    const own = (name: string): string | undefined => tags.findLast((tag) => tag.name === name)?.line;
    return { p: own('p'), s: own('s'), others: this.lines(tags) };
  }

  /** The lines before a later word of the sentence. */
  inside(offset: number): string {
    return this.next < this.tags.length ? this.lines(this.take((tag) => tag.offset <= offset)) : '';
  }

  /** The end tags after a sentence's last word. */
  closing(offset: number): string {
    return this.lines(this.take((tag) => tag.offset <= offset && tag.name.startsWith('/')));
  }

  /** Ends what is still open at the end of the document. */
  rest(): string {
    return this.open.reduceRight((lines, name) => `${lines}</${name}>\n`, '');
  }

  private take(due: (tag: KeptTag) => boolean): KeptTag[] {
    const from = this.next;
    while (this.next < this.tags.length && due(this.tags[this.next])) this.next++;
    return this.tags.slice(from, this.next);
  }

  private lines(tags: KeptTag[]): string {
    let lines = '';
    for (const { name, line } of tags) {
      if (/^\/?(s|p|text|doc)$/.test(name)) continue;
      if (name.startsWith('/')) {
        const opened = this.open.lastIndexOf(name.slice(1));
        if (opened < 0) continue;
        this.open.splice(opened, 1);
      } else if (!line.endsWith('/>')) this.open.push(name);
      lines += `${line}\n`;
    }
    return lines;
  }
}
