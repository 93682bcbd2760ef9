const utf8 = new TextEncoder();

/** Gathers a long text as UTF-8, without ever holding it as a string or as parts to be joined. */
export class TextWriter {
  private buffer: Uint8Array;
  private length = 0;

  /** Be generous: memory that is never written to costs nothing, and growing copies it all. */
  constructor(expectedBytes: number) {
    this.buffer = new Uint8Array(expectedBytes);
  }

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  write(text: string): void {
    const { read, written } = utf8.encodeInto(text, this.buffer.subarray(this.length));
    this.length += written;
    if (read === text.length) return;
    const larger = new Uint8Array(2 * this.buffer.length + 3 * text.length);
    larger.set(this.bytes);
    this.buffer = larger;
    this.write(text.slice(read));
  }
}
