const SOUND_NAME = /\.(wav|mp3|ogg|oga|opus|flac|m4a|aac)$/i;

const SIGNATURES: [extension: string, start: RegExp][] = [
  ['wav', /^RIFF.{4}WAVE/s],
  ['mp3', /^(ID3[^ -~]|\xff[\xf3\xfb])/],
  ['ogg', /^OggS/],
  ['flac', /^fLaC/],
  ['m4a', /^.{4}ftypM4A/s],
];

/** A project's library tells its sounds from its models and motions by their names. */
export function isSoundName(path: string): boolean {
  return SOUND_NAME.test(path);
}

/** The extension of the sound format whose signature the bytes start with. */
export function sniffSound(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}
